"""Steps through a query's exact test. Usage: xvfb-run python3 test_exact_test.py PROGRAM [unittest arguments]"""

import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))

SCENE = {"format": "narrowscope-scene", "version": 1,
         "bodies": [{"name": "drum", "shape": {"type": "cylinder", "radius": 0.5, "half_height": 0.5}, "position": [0, 1, 0]}],
         "queries": [{"name": "shove", "type": "sweep", "shape": {"type": "box", "half_extents": [0.3, 0.3, 0.3]},
                      "position": [-3, 1, 0.6], "direction": [1, 0, 0], "max_distance": 6}]}


class ExactTestTest(unittest.TestCase):
    def test_step_through_a_sweep_and_into_a_measurement(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        scene = Path(folder.name) / "sweep.json"
        scene.write_text(json.dumps(SCENE))
        window = Window(PROGRAM, folder.name, scene, "--steps", 0)
        self.addCleanup(window.close)

        window.click("outliner/shove")
        last = window.click("outliner/drum", holding="ctrl")["iteration"]
        self.assertGreater(last, 2)
        self.assertEqual(window.key("Left")["iteration"], last - 1)
        self.assertIn("microscope/world", window.click("microscope/first")["items"])
        state = window.click("microscope/measurement")
        self.assertEqual(state["iteration"], 2)
        self.assertIn("microscope/minkowski", state["items"])
        self.assertEqual(window.click("microscope/measurement")["iteration"], 1)


if __name__ == "__main__":
    unittest.main()
