"""Watches and switches the pruners. Usage: xvfb-run python3 test_pruners.py PROGRAM [unittest arguments]"""

import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))


class PrunerTest(unittest.TestCase):
    def test_a_copy_waits_in_the_bucket_until_the_mode_is_full(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        scene = Path(folder.name) / "pruners.json"
        scene.write_text(json.dumps({
            "format": "narrowscope-scene", "version": 1, "settings": {"static_pruner": "full", "pruner_rebuild_steps": 40},
            "bodies": [{"name": "ball", "shape": {"type": "sphere", "radius": 0.5}, "position": [0, 1, 0]}]}))
        window = Window(PROGRAM, folder.name, scene, "--steps", 5)
        self.addCleanup(window.close)

        window.click("tab/Queries")
        window.click("queries/mode/Pruners")
        left, top, _, bottom = window.state()["items"]["pruners/dynamic"]
        self.assertEqual(window.click([left + 40, top + 0.6 * (bottom - top) - 8])["selection"], ["ball"])
        self.assertEqual(window.key("ctrl+d")["pruners"]["dynamic"], {"bucket": 1, "trees_built": 1, "rebuild_step": 5})
        state = window.click("pruners/dynamic/Full")
        self.assertEqual(state["pruners"]["dynamic"], {"bucket": 0, "trees_built": 2, "rebuild_step": None})

        window.key("ctrl+s")
        saved = json.loads(scene.read_text(encoding="utf-8"))
        self.assertEqual(saved["settings"], {"static_pruner": "full", "pruner_rebuild_steps": 40})
        self.assertIn('"dynamic_pruner": "full"', json.dumps(saved["inputs"]))


if __name__ == "__main__":
    unittest.main()
