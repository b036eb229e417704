"""Captures and their audit: faults planted with the Python writer, and real runs of Bullet."""

import json
import math
import resource
import sys
import unittest

from support import PROGRAM, ROOT, InFolder, needs, saved_in_other_ways

sys.path.insert(0, str(ROOT / "capture"))
from narrowscope_capture import Capture, contact, pose

UP = (0, 1, 0)
SLAB = {"type": "box", "half_extents": [2, 0.5, 2]}
TILES = {"type": "mesh", "vertices": [[-2, 0.5, -2], [2, 0.5, -2], [2, 0.5, 2], [-2, 0.5, 2]], "triangles": [[0, 1, 2], [0, 2, 3]]}


def ball_at(height, x=0, **flags):
    return [pose("шар", (x, height, 0), **flags)]


def touch(distance, normal=UP, point=(0, 0.5, 0), **more):
    return [contact("шар", "floor", point, normal, distance, **more)]


class Captures(InFolder):
    def record(self, frames, floor=SLAB, ball=None, **settings):
        """A ball of radius 0.5 over a floor whose top is at 0.5: they touch at a height of 1."""
        with Capture(self.folder / "run.jsonl", "Toy", **settings) as capture:
            capture.shape("ball", {"type": "sphere", "radius": 0.5})
            capture.body("floor", floor, motion="static")
            capture.body("шар", "ball", **(ball or {}))
            for frame in frames:
                frame(capture) if callable(frame) else capture.frame(*frame)
        return self.folder / "run.jsonl"

    def kinds(self, *frames, **more):
        done = self.call("audit", self.record(frames, **more), "--json")
        found = [finding["kind"] for finding in json.loads(done.stdout)["findings"]]
        self.assertEqual((done.returncode, done.stderr), (1 if found else 0, ""))
        return found

    def test_right_contacts_are_quiet_in_either_order(self):
        swapped = [contact("floor", "шар", (0, 0.4, 0), (0, -1, 0), -0.1)]
        self.assertEqual(self.kinds((ball_at(0.9), touch(-0.1)), (ball_at(0.9), swapped), (ball_at(1.3), touch(0.3)), (ball_at(1.3), [])), [])

    def test_each_planted_fault_is_found(self):
        self.assertEqual(self.kinds((ball_at(0.9), [])), ["missed"])
        self.assertEqual(self.kinds((ball_at(1.1), touch(-0.01))), ["phantom"])
        self.assertEqual(self.kinds((ball_at(0.9), touch(-0.1, point=(1.5, 0.5, 0)))), ["phantom"])
        self.assertEqual(self.kinds((ball_at(0.9), touch(-0.2))), ["wrong-depth"])
        for normal in ((0, -1, 0), (1, 1, 0), (0, 0, 0)):
            self.assertEqual(self.kinds((ball_at(0.9), touch(-0.1, normal))), ["wrong-normal"])
        self.assertEqual(self.kinds((ball_at(0.99), touch(-0.01, (0.5, 1, 0))), floor=TILES), ["inner-edge"])
        self.assertEqual(self.kinds((ball_at(2), []), (ball_at(-2), [])), ["tunnelled"])
        self.assertEqual(self.kinds((ball_at(2), []), (ball_at(-2), []), floor=TILES), ["tunnelled"])

    def test_what_the_capture_declares_is_allowed_for(self):
        self.assertEqual(self.kinds((ball_at(1.05), touch(-0.03)), margin=0.04), [])
        self.assertEqual(self.kinds((ball_at(1.05), touch(-0.03))), ["phantom"])
        self.assertEqual(self.kinds((ball_at(0.995), [])), [])
        self.assertEqual(self.kinds((ball_at(0.995), []), tolerance=0.001), ["missed"])
        self.assertEqual(self.kinds((ball_at(0.9, asleep=True), [])), [])
        self.assertEqual(self.kinds((ball_at(0.9), []), ball={"filter": {"group_mask": 2}}), [])
        self.assertEqual(self.kinds(lambda capture: capture.exclude("floor", "шар"), (ball_at(0.9), [])), [])
        self.assertEqual(self.kinds(lambda capture: capture.remove("floor"), (ball_at(0.9), [])), [])
        self.assertEqual(self.kinds((ball_at(2), []), (ball_at(-2, teleported=True), [])), [])
        self.assertEqual(self.kinds((ball_at(2), []), (ball_at(-2), []), ball={"filter": {"response": "touch"}}), [])

    def test_a_normal_that_a_manifold_keeps_may_lag_a_little(self):
        def kinds_after(earlier, normal):
            return self.kinds((ball_at(1.001), touch(0.001, earlier)), (ball_at(0.99), touch(-0.01, normal)))

        self.assertEqual(kinds_after((0.3, 1, 0), (0.3, 1, 0)), [])
        self.assertEqual(kinds_after(UP, (0.3, 1, 0)), ["wrong-normal"])
        self.assertEqual(kinds_after((0.6, 1, 0), (0.6, 1, 0)), ["wrong-normal"])

    def test_near_misses_and_outer_edges_are_quiet(self):
        self.assertEqual(self.kinds((ball_at(2, 2.6), []), (ball_at(-2, 2.6), [])), [])
        reach = 0.49 / math.sqrt(2)
        self.assertEqual(self.kinds((ball_at(0.5 + reach, 2 + reach), touch(-0.01, (1, 1, 0), (2, 0.5, 0))), floor=TILES), [])
        self.assertEqual(self.kinds((ball_at(0.99), touch(-0.01) + touch(-0.001, (0.5, 1, 0), impulse=0)), floor=TILES), [])

    def test_findings_are_merged_and_ranked(self):
        heights = [0.95, 0.9, 0.95, 2, 0.7]
        found = self.answer("audit", self.record([(ball_at(height), []) for height in heights]), status=1)["findings"]
        self.assertEqual([(each["frame"], each["first_frame"], each["last_frame"]) for each in found], [(4, 4, 4), (1, 0, 2)])

    def test_a_file_cut_anywhere_opens_up_to_its_last_whole_frame(self):
        whole = self.record([(ball_at(0.9), touch(-0.1))] * 2).read_bytes()
        for length in [*range(whole.index(b"\n"), len(whole), 7), len(whole) - 1]:
            cut = whole[:length]
            frames = (cut + b"\n").count(b"}]}\n")
            for ending in (b"", b"\0" * 50, b"\n") if length % 5 == 0 and not cut.endswith(b"}") else (b"",):
                self.assertEqual(self.answer("info", self.write("cut.jsonl", cut + ending))["frames"], frames, length)
        self.assertIn("line 6 is cut off", self.answer("info", self.write("cut.jsonl", whole[:-9]))["warnings"][0])

    def test_ordinary_files_read_alike(self):
        file = self.record([(ball_at(0.9), [])] + [(ball_at(0.9), touch(-0.1))] * 600)
        clean = self.answer("audit", file, status=1)
        text = file.read_text().replace("\\u0448\\u0430\\u0440", "шар")
        for way, contents in [*saved_in_other_ways(text), ("case", text.replace('"type":"frame"', '"Type" : "FRAME"'))]:
            with self.subTest(way):
                self.assertEqual(self.answer("audit", self.write("RUN.JSONL", contents), status=1), clean)

    def test_each_fault_is_named(self):
        text = self.record([(ball_at(0.9), touch(-0.1))] * 3).read_text()
        for contents, *expected in (("", "empty"), ('{"id": 1}\n', "line 1", "not a capture"), (text.replace('"version":1', '"version":2'), "newer"),
                                    (text.replace('"b":"floor"', '"b":"flor"', 1), "line 5", "contacts[0].b", "flor"),
                                    (text.replace("0.9", "NaN", 1), "line 5", "not a finite number"), (text.replace('"shape":"ball"', '"shape":"bal"'), "line 4", "bal"),
                                    (text.replace("0,0,0,1", "0,0,0,0", 1), "line 5", "rotation"), (text.replace('"frame"', '"frames"', 1), "line 5", "frames")):
            with self.subTest(expected):
                self.assert_refused(["audit", self.write("bad.jsonl", contents)], "bad.jsonl", *expected)
        self.assert_refused(["run", self.write("good.jsonl", text)], "audit")

    def test_a_long_capture_is_read_whole_and_not_held(self):
        lines = self.record([(ball_at(0.9), touch(-0.1)), (ball_at(0.9), [])]).read_bytes().splitlines(keepends=True)
        with open(self.folder / "long.jsonl", "wb") as file:
            file.writelines(lines[:4] + [lines[4][:-2] + b" " * 100_000 + b"}\n"] * 2000 + lines[5:])
        done = self.call("audit", "long.jsonl", "--json", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20)))
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertEqual([each["frame"] for each in json.loads(done.stdout)["findings"]], [2000])

    def test_the_sample_of_version_1(self):
        answer = self.answer("audit", ROOT / "assets/captures/ghost_bump.jsonl", status=1)
        self.assertEqual((answer["frames"], answer["totals"]["inner-edge"], len(answer["findings"])), (100, 3, 3))

    @needs("record_bullet")
    def test_real_runs_of_bullet(self):
        for scene, expected in (("stack", set()), ("pile", set()), ("bump", {"inner-edge"}), ("tunnel", {"tunnelled"})):
            with self.subTest(scene):
                self.assertEqual(self.call(scene, "run.jsonl", program=PROGRAM.parent / "record_bullet").returncode, 0)
                answer = self.answer("audit", "run.jsonl", status=1 if expected else 0)
                self.assertEqual(({each["kind"] for each in answer["findings"]}, answer["frames"]), (expected, 240))
                self.assertEqual(answer["contacts"] > 500, scene != "tunnel")

    @needs("bullet_fixtures")
    def test_the_recorder_keeps_up_with_a_program_that_meddles(self):
        self.assertEqual(self.call("meddle", "run.jsonl", program=PROGRAM.parent / "bullet_fixtures").returncode, 0)
        answer = self.answer("audit", "run.jsonl")
        self.assertEqual(answer["frames"], 240)
        self.assertGreater(answer["contacts"], 1000)
        text = (self.folder / "run.jsonl").read_text()
        self.assertEqual([text.count(word) for word in ('"type":"remove"', '"type":"exclude"')], [1, 1])
        self.assertIn("teleported", text)

    @needs("bullet_fixtures")
    def test_balls_that_continuous_detection_stops_are_quiet(self):
        self.assertEqual(self.call("shoot", "run.jsonl", program=PROGRAM.parent / "bullet_fixtures").returncode, 0)
        self.assertGreater(self.answer("audit", "run.jsonl")["contacts"], 20)

    @needs("bullet_fixtures")
    def test_the_recorder_on_a_plain_collision_world(self):
        self.assertEqual(self.call("detect", "run.jsonl", program=PROGRAM.parent / "bullet_fixtures").returncode, 0)
        self.assertGreater(self.answer("audit", "run.jsonl")["contacts"], 3)


if __name__ == "__main__":
    unittest.main()
