"""Writes Narrowscope captures from any engine. It needs only Python 3; docs/captures.md describes the format.

    with Capture("run.jsonl", engine="My engine") as capture:
        capture.shape("ball", {"type": "sphere", "radius": 0.5})
        capture.body("floor", {"type": "plane"}, position=(0, 0, 0))
        capture.body("ball", "ball")
        capture.frame([pose("ball", (0, 0.49, 0))], [contact("ball", "floor", (0, 0, 0), (0, 1, 0), -0.01)])
"""
import json


def pose(body, position, rotation=(0, 0, 0, 1), **flags):
    """The rotation is x, y, z, w. The flags are asleep and teleported."""
    return {"body": str(body), "position": position, "rotation": rotation, **flags}


def contact(a, b, point_b, normal, distance, impulse=None):
    """The normal is on b and points towards a. The distance is negative when they penetrate."""
    return {"a": str(a), "b": str(b), "point_b": point_b, "normal": normal, "distance": distance, "impulse": impulse}


def _plain(value):
    """NumPy's arrays and numbers, and any other sequence."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


class Capture:
    """Each record reaches the file at once, so a viewer can follow it and a crash loses nothing."""

    def __init__(self, path, engine, **settings):
        """The settings are time_step, gravity, margin and tolerance."""
        self._file = open(path, "w", encoding="utf-8", newline="\n")
        self._write(format="narrowscope-capture", version=1, engine=engine, **settings)

    def shape(self, name, shape):
        self._write(type="shape", name=str(name), shape=shape)

    def body(self, name, shape, **keys):
        """The shape is a name or a dict. A body with a position stays there in each frame that does not list it."""
        self._write(type="body", name=str(name), shape=shape, **keys)

    def remove(self, body):
        self._write(type="remove", body=str(body))

    def exclude(self, a, b, excluded=True):
        self._write(type="exclude", a=str(a), b=str(b), excluded=excluded)

    def frame(self, poses, contacts=(), time=None):
        """The poses must be those at which the engine found the contacts."""
        self._write(type="frame", time=time, poses=poses, contacts=contacts)

    def close(self):
        self._file.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def _write(self, **record):
        self._file.write(json.dumps(record, separators=(",", ":"), allow_nan=False, default=_plain) + "\n")
        self._file.flush()
