"""Undo, the Edit menu, the outliner, the palette's groups and the command palette, in the real window."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = sys.argv.pop(1)
CUBE = {"type": "box", "half_extents": [0.5, 0.5, 0.5]}
SCENE = {"format": "narrowscope-scene", "version": 1, "bodies": [
    {"name": "floor", "shape": {"type": "plane"}},
    {"name": "left", "shape": CUBE, "position": [-2, 2, 0]},
    {"name": "middle", "shape": CUBE, "position": [0, 0.5, 0], "mass": 3},
    {"name": "right", "shape": {"type": "sphere", "radius": 0.25}, "position": [2, 0.5, 0]}]}


class Editing(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "scene.json"
        self.file.write_text(json.dumps(SCENE))
        self.window = Window(PROGRAM, folder.name, self.file, "--size", "1280x720", "--steps", 0)
        self.addCleanup(self.window.close)

    def assert_at(self, state, name, position):
        for found, wanted in zip(state["bodies"][name]["position"], position):
            self.assertAlmostEqual(found, wanted, delta=1e-6)

    def test_each_gesture_is_one_entry_of_the_history(self):
        window = self.window
        start = window.state()["hash"]
        window.send("mousemove", *window.place(window.body("left")), "click", 3)
        self.assert_at(window.click("context/Drop to the surface below"), "left", [-2, 0.5, 0])
        x, y = window.place("field/Mass/0")
        window.drag((x, y), (x + 40, y))
        window.key("F2")
        window.type("100% ##crate")
        window.key("Return")
        state = window.key("ctrl+c", "ctrl+v")
        self.assert_at(state, "100% ##crate 2", [-2, 1.55, 0])
        window.click("outliner/right")
        window.click("outliner/middle", holding="ctrl")
        self.assert_at(window.key("shift+End"), "right", [0.75, 0.5, 0])
        end = window.key("ctrl+g")
        self.assertEqual(end["history"]["entries"], [
            "Drop left", "Change the mass of left", "Rename left", "Paste 100% ##crate", "Make right touch middle",
            "Group 2 objects"])

        self.assertIn("right", window.key("ctrl+z")["bodies"])
        self.assertEqual(window.key("ctrl+y")["hash"], end["hash"])
        window.click("list/History")
        state = window.click("history/0")
        self.assertEqual((state["hash"], state["modified"]), (start, False))

    def test_a_message_leaves_the_toolbar_free(self):
        self.window.click("outliner/right")
        items = self.window.enter("field/Radius/0", "-1")["items"]
        tools = [box for name, box in items.items() if name.startswith("tool/")]
        self.assertLess(items["message/dismiss"][2], min(box[0] for box in tools))

    def test_several_objects_are_edited_hidden_and_added_together(self):
        window = self.window
        window.click("outliner/left")
        self.assertEqual(window.click("outliner/right", holding="shift")["selection"], ["left", "middle", "right"])
        window.enter("field/Mass/0", "7")
        window.key("ctrl+s")
        self.assertEqual([body["mass"] for body in json.loads(self.file.read_text())["bodies"][1:]], [7, 7, 7])

        self.assertEqual(window.key("i")["hidden"], ["floor"])
        self.assertEqual(window.key("ctrl+shift+h", "Escape")["hidden"], [])
        self.assertEqual(window.click("eye/left")["hidden"], ["left"])
        self.assertNotIn("left", window.click(window.body("left"))["selection"])

        window.click("category/Groups")
        window.enter("count/tower", "3")
        window.key("ctrl+k")
        window.type("tower add")
        state = window.key("Return")
        self.assertEqual(state["selection"], ["block", "block 2", "block 3"])
        self.assertEqual(len(window.key("ctrl+z")["bodies"]), 4)


if __name__ == "__main__":
    unittest.main()
