"""Uses the viewport's tools and camera. Usage: xvfb-run python3 test_tools.py PROGRAM [unittest arguments]"""

import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))

WEDGE = [[-0.5, -0.5, -0.5], [0.5, -0.5, -0.5], [0.5, -0.5, 0.5], [-0.5, -0.5, 0.5], [0, 0.5, 0]]
BODIES = [
    {"name": "floor", "shape": {"type": "plane"}},
    {"name": "crate", "shape": {"type": "box", "half_extents": [0.5, 0.5, 0.5]}, "position": [0, 0.5, 0]},
    {"name": "ball", "shape": {"type": "sphere", "radius": 0.5}, "position": [3, 0.5, 0]},
    {"name": "roof", "shape": {"type": "hull", "points": WEDGE}, "position": [-3, 0.5, 0]},
]


class ToolsTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scene = Path(folder.name) / "yard.json"
        self.scene.write_text(json.dumps({"format": "narrowscope-scene", "version": 1, "bodies": BODIES}))
        self.window = Window(PROGRAM, folder.name, self.scene, "--steps", 0, "--size", "1280x720")
        self.addCleanup(self.window.close)

    def drag_by(self, target, right, down, release=True):
        x, y = self.window.place(target)
        return self.window.drag((x, y), (x + right, y + down), release=release)

    def saved(self):
        self.window.key("ctrl+s")
        return json.loads(self.scene.read_text())

    def test_box_select_gizmo_and_hull_points(self):
        window = self.window
        (left, top), (right, bottom) = window.body("crate"), window.body("ball")
        state = window.drag((left - 40, top - 90), (right + 10, bottom + 20))
        self.assertEqual(state["selection"], ["crate", "ball"])

        window.key("s")
        bodies = self.drag_by("gizmo/Y", 7, -50)["bodies"]
        height = bodies["crate"]["position"][1]
        self.assertTrue(height > 0.5 and height % 0.25 == 0)
        self.assertEqual([bodies[name]["position"] for name in ["crate", "ball"]], [[0, height, 0], [3, height, 0]])
        self.assertEqual(window.key("ctrl+z")["bodies"]["ball"]["position"], [3, 0.5, 0])

        window.click("tool/options")
        window.enter("field/Turn by/1", "90")
        self.assertLess(math.dist(window.click("exact/apply")["bodies"]["ball"]["position"], [1.5, 0.5, -1.5]), 1e-12)
        window.key("Escape")

        window.click("outliner/roof")
        window.key("v")
        window.click("point/4")
        self.drag_by("gizmo/Y", 0, -40)
        points = self.saved()["bodies"][3]["shape"]["points"]
        self.assertEqual((points[:4], points[4][0], points[4][2]), (WEDGE[:4], 0, 0))
        self.assertGreater(points[4][1], 0.5)
        window.key("Delete")
        self.assertEqual(self.saved()["bodies"][3]["shape"]["points"], WEDGE[:4])

    def test_views_and_a_replayable_pull_and_throw(self):
        window = self.window
        window.key("g")
        self.drag_by(window.body("crate"), 0, -90, release=False)
        window.wait("the crate to rise", lambda state: state["bodies"]["crate"]["position"][1] > 1)
        self.assertFalse(window.send("mouseup", 1)["playing"])
        window.key("b")
        window.click(window.body("ball"))
        window.wait("the hit", lambda state: state["bodies"]["ball"]["position"][2] < -0.05)
        state = window.key("space")
        inputs = self.saved()["inputs"]
        self.assertEqual({entry["type"] for entry in inputs}, {"pull-body", "release-body", "add-body"})
        run = subprocess.run([PROGRAM, "run", self.scene, "--steps", str(state["frame"]), "--json"], capture_output=True, check=True)
        self.assertEqual(json.loads(run.stdout)["hash"], state["hash"])
        self.assertNotIn("thrown ball", window.key("Home")["bodies"])

        window.click("outliner/ball")
        window.click("tool/view")
        window.click("Up/Z")
        window.key("Escape")
        window.key("5", "l")
        state = window.click("axis/+Z")
        camera = state["camera"]
        self.assertEqual((camera["up"], camera["orthographic"], camera["target"]), ([0, 0, 1], True, [3, 0, 0.5]))
        self.assertLess(math.dist(camera["backwards"], [0, 0, 1]), 1e-12)
        self.assertEqual(window.key("ctrl+z")["camera"]["up"], [0, 1, 0])


if __name__ == "__main__":
    unittest.main()
