"""Debugs a query in the window. Usage: xvfb-run python3 test_query_steps.py PROGRAM [unittest arguments]"""

import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))


def slab(name, x, response):
    return {"name": name, "shape": {"type": "box", "half_extents": [0.2, 1, 2]}, "position": [x, 1, 0], "motion": "static",
            "filter": {"responses": {"Visibility": response}}}


BODIES = [slab("glass", -2, "none"), slab("fog", -1, "touch"), slab("wall", 0, "block"), slab("door", 2, "block")]


class QueryStepsTest(unittest.TestCase):
    def test_drag_a_ray_in_read_its_verdicts_and_step_it(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        scene = Path(folder.name) / "slabs.json"
        scene.write_text(json.dumps({"format": "narrowscope-scene", "version": 1, "bodies": BODIES}))
        window = Window(PROGRAM, folder.name, scene, "--steps", 0, "--size", "1280x720")
        self.addCleanup(window.close)

        self.assertEqual(window.click("tab/Queries")["verdicts"], {})
        window.click("category/Query")
        state = window.drag("palette/ray", window.body("wall"))
        self.assertEqual(state["verdicts"], {"wall": "blocked", "fog": "touched", "door": "behind the block", "glass": "filtered"})

        self.assertEqual(window.click("queries/step through")["query_step"], "Start")
        self.assertEqual(window.key("Right")["query_step"], "Tree  ·  root: entered")
        self.assertEqual(window.key("Left", "Left")["query_step"], "Result")
        state = window.click("query/stage/Exact test")
        title = state["query_step"]
        self.assertRegex(title, "Exact test  ·  (fog|wall): hit")
        state = window.click("query/microscope")
        self.assertEqual(state["selection"], ["ray", title.split()[3].rstrip(":")])
        self.assertIn("microscope/scrubber", state["items"])
        self.assertEqual(window.click("query/back")["query_step"], title)

        state = window.click("verdict/glass")
        self.assertEqual(state["selection"], ["ray", "glass"])
        self.assertIn("why/failed/filter", state["items"])

        # Pulled back to just past its start, the ray reaches none of the slabs that it hit.
        ray = state["queries"]["ray"]
        near_start = [0.9 * a + 0.1 * b for a, b in zip(ray["start"]["pixel"], ray["end"]["pixel"])]
        verdicts = window.drag(ray["end"]["pixel"], near_start)["verdicts"]
        self.assertEqual([verdicts[name] for name in ("fog", "wall", "door")], ["pruned"] * 3)


if __name__ == "__main__":
    unittest.main()
