"""The course in the real window: the first start, a lesson's terms and exercises, presenting, and exports."""

import json
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = sys.argv.pop(1)
CUBE = {"type": "box", "half_extents": [1, 1, 1]}
CUBES = {"format": "narrowscope-scene", "version": 1, "settings": {"dynamics": False}, "bodies": [
    {"name": "left", "shape": CUBE}, {"name": "right", "shape": {"type": "sphere", "radius": 1}, "position": [3, 0.5, 0]}]}


def png_size(file):
    return struct.unpack(">II", file.read_bytes()[16:24])


class Lessons(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scene = self.folder / "cubes.json"
        self.scene.write_text(json.dumps(CUBES))

    def start(self, *arguments):
        window = Window(PROGRAM, self.folder, *arguments, "--size", "1280x720", config=self.folder / "config")
        self.addCleanup(window.close)
        return window

    def test_the_first_start_offers_a_tour_once(self):
        window = self.start("--steps", 0)
        self.assertEqual(window.click("outliner/ball")["selection"], ["ball"])
        window.click("welcome/tour")
        window.wait("the tour", lambda state: state.get("lesson", {}).get("name") == "00-tour")
        self.assertIn("palette/box", window.click("lesson/next")["items"])
        self.assertFalse(window.click("lesson/close")["modified"])
        window.close()
        self.assertNotIn("welcome/tour", self.start("--steps", 0).state()["items"])

    def test_terms_exercises_and_progress(self):
        window = self.start("lessons", "gjk")
        self.assertIn("code/gjk-search", window.key("shift")["items"])
        state = window.click("lesson/next")
        self.assertEqual(window.send("mousemove", *window.place("term/simplex"))["spotlight"], ["Simplex"])

        corners = sorted((name for name in state["items"] if name.startswith("corner/")), key=window.place)
        state = window.click(corners[-1])
        self.assertFalse(state["lesson"]["solved"])
        self.assertIn("lesson/hint", state["items"])
        state = window.click(corners[0])
        self.assertTrue(state["lesson"]["solved"])
        self.assertIn("code/gjk-search", state["items"])

        state = window.key("Next", "Next", "Next")
        self.assertEqual((state["lesson"]["step"], state["lesson"]["text"]), (5, "The last simplex has 2 corners."))
        self.assertFalse(window.click("lesson/check")["lesson"]["solved"])
        left, top, right, bottom = state["items"]["microscope/world"]
        at = lambda x, y: (left + x * (right - left), top + y * (bottom - top))
        moved = window.drag(at(0.75, 0.38), at(0.36, 0.55))
        self.assertTrue(moved["lesson"]["solved"])
        self.assertEqual((moved["bodies"]["A"]["position"][2], moved["modified"]), (0, False))
        self.assertEqual(window.key("BackSpace")["hash"], state["hash"])
        window.close()

        progress = json.loads((self.folder / "config/narrowscope/progress.json").read_text())
        self.assertEqual(progress["lessons"][0]["solved"], [1, 4])
        self.assertEqual(self.start("lessons", 5).key("shift")["lesson"]["step"], 5)

    def test_an_axis_is_picked_and_a_solution_shown(self):
        window = self.start("lessons", "sat", "--lesson-step", 2)
        self.assertIn("overlap by", window.click("choice/0")["lesson"]["feedback"])
        self.assertTrue(window.click("choice/1")["lesson"]["solved"])
        window.click("menu/Lessons")
        window.click("menu/Lessons/10-queries")
        window.wait("the lesson", lambda state: state["lesson"]["name"] == "10-queries")
        self.assertEqual(window.key(*["Next"] * 6)["queries"]["shot"]["block"], "wall")
        window.click("lesson/check")
        state = window.click("lesson/solution")
        self.assertEqual((state["queries"]["shot"]["block"], state["lesson"]["solved"]), ("pawn", True))

    def test_a_talk_is_presented_and_exported(self):
        window = self.start(self.scene, "--pair", "left", "right", "--iteration", 1)
        window.key("ctrl+b")
        window.click("microscope/tab/Compare")
        window.click("microscope/compare/gjk-epa")
        window.key("Right", "ctrl+b", "Escape")
        for menu, command, name in (("Lessons", "Export the bookmarks as a lesson…", "talk.json"),
                                    ("File", "Export the pair's steps as one sheet…", "sheet.png")):
            if menu == "File":
                window.key("Prior")
            window.click(f"menu/{menu}")
            window.click(f"menu/{menu}/{command}")
            window.place("browser/name")
            window.type(str(self.folder / name))
            window.key("Return")
            window.wait(name, lambda _: (self.folder / name).exists())
        self.assertEqual(png_size(self.folder / "sheet.png"), (2560, 1440))

        window.choose_file("ctrl+o", self.folder / "talk.json")
        window.click("button/Discard")
        state = window.key("F5", "Next")
        self.assertEqual((state["presenting"], state["lesson"]["step"], state["iteration"]), (True, 2, 2))
        self.assertIn("code/gjk-reduce", state["items"])
        self.assertNotIn("menu/File", state["items"])
        self.assertIn("menu/File", window.key("Escape")["items"])

    def test_pictures_from_the_command_line(self):
        def saved(*arguments):
            command = [PROGRAM, "screenshot", self.scene, "-o", self.folder / "a.png", "--json", *arguments]
            return [Path(file) for file in json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["files"]]

        self.assertEqual(png_size(saved("--view", "--size", "2000x1000")[0]), (2000, 1000))
        frames = saved("--frames", "--pair", "left", "right", "--size", "800x450")
        self.assertEqual([file.name for file in frames], ["a-001.png", "a-002.png", "a-003.png"])
        self.assertEqual(len({file.read_bytes() for file in frames}), 3)


if __name__ == "__main__":
    unittest.main()
