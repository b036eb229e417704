"""Handles soft bodies in the window. Usage: xvfb-run python3 test_soft_bodies.py PROGRAM [unittest arguments]"""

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

FLOOR = {"name": "floor", "shape": {"type": "plane"}}
TABLE = {"name": "table", "shape": {"type": "box", "half_extents": [0.7, 0.5, 0.7]}, "position": [0, 0.5, 0], "motion": "static"}
SHEET = {"name": "sheet", "position": [0, 1.02, 0], "source": {"type": "cloth", "size": [1.2, 1.2], "resolution": [5, 5]}}
JELLY = {"name": "jelly", "model": "fem", "position": [0, 0.51, 0],
         "source": {"type": "block", "half_extents": [0.5, 0.5, 0.5], "resolution": [3, 3, 3]}}


def node(state, index, body="sheet"):
    return state["bodies"][body]["nodes"][index]


class SoftBodyTest(unittest.TestCase):
    def open_paused(self, bodies, soft_body, steps):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scene = Path(folder.name) / "soft.json"
        self.scene.write_text(json.dumps({"format": "narrowscope-scene", "version": 1, "bodies": bodies, "soft_bodies": [soft_body]}))
        window = Window(PROGRAM, folder.name, self.scene, "--steps", steps)
        self.addCleanup(window.close)
        return window

    def test_click_a_node_then_its_contact_then_step_through_the_pair(self):
        window = self.open_paused([FLOOR, TABLE], SHEET, 10)
        state = window.click(node(window.state(), 12)["pixel"])
        self.assertEqual((state["selection"], state["element"]), (["sheet"], "node 12"))
        self.assertEqual(window.key("Right")["element"], "node 13")

        window.click("soft/list")
        window.click("soft/kind/Node-rigid")
        state = window.click("soft/row/0")
        self.assertEqual(state["element"], "node-rigid contact 0")
        self.assertIn("soft/c1", state["items"])
        self.assertIn("soft/residuals", window.click("soft/tab/Solver")["items"])

        last = window.click("outliner/table", holding="ctrl")["iteration"]
        self.assertGreater(last, 25)
        self.assertEqual(window.key("Right")["iteration"], 1)
        self.assertLess(window.click("soft/next accepted")["iteration"], last)
        state = window.click("soft/inspect contact")
        self.assertRegex(state["element"], "node-rigid contact")
        self.assertFalse(state["modified"])

    def test_pin_anchor_and_pull_nodes_then_replay_them(self):
        window = self.open_paused([FLOOR, TABLE], SHEET, 10)
        window.click("tool/pin")
        self.assertTrue(node(window.click(node(window.state(), 0)["pixel"]), 0)["pinned"])

        window.key("a")
        window.click(node(window.state(), 4)["pixel"])
        x, y = window.body("table")
        state = window.click((x, y + 60))
        self.assertTrue(node(state, 4)["anchored"])

        window.click("tool/pull")
        start = state
        x, y = node(start, 24)["pixel"]
        window.drag((x, y), (x, y - 80), release=False)
        window.wait("the node under the mouse", lambda now: math.dist(node(now, 24)["pixel"], (x, y - 80)) < 3)
        window.send("mouseup", 1)
        state = window.wait("the pause", lambda now: not now["playing"])
        self.assertFalse(node(state, 24)["pinned"])
        self.assertGreater(node(state, 23)["position"][1], node(start, 23)["position"][1] + 0.02)
        self.assertEqual(node(state, 0)["position"], node(start, 0)["position"])
        self.assertLess(math.dist(node(state, 4)["position"], node(start, 4)["position"]), 0.01)

        window.key("period")
        state = window.key("ctrl+s")
        run = subprocess.run([PROGRAM, "run", self.scene, "--steps", str(state["frame"]), "--json"], capture_output=True, check=True)
        self.assertEqual(json.loads(run.stdout)["hash"], state["hash"])

    def test_step_the_stages_and_cut_a_solid_open(self):
        window = self.open_paused([FLOOR], JELLY, 5)
        for stage, phase in [("initialise", "predict"), ("predict", "bounds"), ("detect", "narrowphase"), ("solve", "solve")]:
            self.assertEqual(window.click(f"stage/{stage}")["phase"], phase)
        window.click("overlay/tetras")
        x, y = window.body("jelly")
        outer = window.click((x + 30, y + 20))["element"]
        self.assertEqual(window.click("cut")["element"], outer)
        inner = window.click((x + 30, y + 20))["element"]
        self.assertRegex(outer, "tetrahedron")
        self.assertRegex(inner, "tetrahedron")
        self.assertNotEqual(inner, outer)

    def test_a_divergence_pauses_and_names_the_element(self):
        window = self.open_paused([FLOOR], {**JELLY, "integrator": "explicit", "young_modulus": 1e9}, 0)
        window.key("space")
        state = window.wait("the message", lambda now: now["error"])
        self.assertFalse(state["playing"])
        self.assertIn(f'"jelly" diverged at {state["element"]}', state["error"])


if __name__ == "__main__":
    unittest.main()
