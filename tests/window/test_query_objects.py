"""Adds and edits queries in the window. Usage: xvfb-run python3 test_query_objects.py PROGRAM [unittest arguments]"""

import json
import math
import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))

FLOOR = {"name": "floor", "shape": {"type": "plane"}}
WALL = {"name": "wall", "shape": {"type": "box", "half_extents": [0.3, 1, 3]}, "position": [0, 1, 0], "motion": "static"}


class QueryObjectTest(unittest.TestCase):
    def test_drag_a_ray_in_then_move_its_ends(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        scene = Path(folder.name) / "wall.json"
        scene.write_text(json.dumps({"format": "narrowscope-scene", "version": 1, "bodies": [FLOOR, WALL]}))
        window = Window(PROGRAM, folder.name, scene, "--steps", 0, "--size", "1280x720")
        self.addCleanup(window.close)

        window.click("category/Query")
        state = window.drag("palette/ray", window.body("wall"))
        before = state["queries"]["ray"]
        self.assertEqual((state["selection"], before["block"]), (["ray"], "wall"))

        # Pulled back to just past its start, the end no longer reaches the wall.
        near_start = [0.85 * a + 0.15 * b for a, b in zip(before["start"]["pixel"], before["end"]["pixel"])]
        after = window.drag(before["end"]["pixel"], near_start)["queries"]["ray"]
        self.assertIsNone(after["block"])
        self.assertEqual(after["start"]["position"], before["start"]["position"])
        self.assertLess(math.dist(after["end"]["pixel"], near_start), 3)

        self.assertEqual(window.enter("field/Distance/0", "20")["queries"]["ray"]["block"], "wall")
        self.assertEqual(window.click("properties/delete")["queries"], {})


if __name__ == "__main__":
    unittest.main()
