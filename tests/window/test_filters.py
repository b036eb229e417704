"""Edits filters in the window. Usage: xvfb-run python3 test_filters.py PROGRAM [unittest arguments]"""

import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))

WALL = {"name": "wall", "shape": {"type": "box", "half_extents": [1, 1, 0.1]}, "motion": "static"}


class FiltersTest(unittest.TestCase):
    def test_name_a_channel_respond_to_it_and_decode_the_words(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        scene = Path(folder.name) / "wall.json"
        scene.write_text(json.dumps({"format": "narrowscope-scene", "version": 1, "bodies": [WALL]}))
        window = Window(PROGRAM, folder.name, scene, "--steps", 0)
        self.addCleanup(window.close)

        window.click("tab/Filters")
        window.enter("filters/new channel", "%s##")
        window.click("matrix/wall/%s##")
        window.click("matrix/wall")
        self.assertIn("words/00000001 FFFFBFFF 00004000 0000001B", window.click("filters/Decoder")["items"])

        window.click("words/paste")
        self.assertIn("words/verdict/touch", window.type("(1,ffffffff,0,1c00001)")["items"])
        window.key("Return")
        window.key("ctrl+s")
        saved = json.loads(scene.read_text())
        self.assertEqual(saved["channels"], ["%s##"])
        self.assertEqual(saved["bodies"][0]["filter"], {"responses": {"%s##": "touch"}})


if __name__ == "__main__":
    unittest.main()
