"""Nothing is lost: autosave after a real kill, the question before discarding, and the preferences."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = sys.argv.pop(1)
SCENE = {"format": "narrowscope-scene", "version": 1, "bodies": [
    {"name": "floor", "shape": {"type": "plane"}},
    {"name": "木箱", "shape": {"type": "box", "half_extents": [0.5, 0.5, 0.5]}, "position": [0, 2, 0]},
    {"name": "ball", "shape": {"type": "sphere", "radius": 0.25}, "position": [2, 3, 0]}]}


class Files(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "scene.json"
        self.file.write_text(json.dumps(SCENE))

    def start(self, *arguments):
        window = Window(PROGRAM, self.folder, self.file, "--size", "1280x720", *arguments, config=self.folder / "config")
        self.addCleanup(window.close)
        return window

    def copies(self):
        return list(self.folder.glob("config/narrowscope/autosave/*/*.json"))

    def test_work_comes_back_after_a_kill(self):
        window = self.start("--steps", 10)
        window.click("outliner/ball")
        edited = window.key("Delete")
        window.wait("the autosave", lambda _: self.copies())
        window.process.kill()
        window.process.wait()

        window = self.start("--steps", 0)
        window.click("button/Restore")
        state = window.wait("the restored run", lambda state: state["modified"] and state["frame"] == 10)
        self.assertEqual((state["hash"], state["file"]), (edited["hash"], str(self.file)))
        self.assertEqual(json.loads(self.file.read_text()), SCENE)

        self.assertIn("dialog/unsaved", window.key("ctrl+n")["items"])
        self.assertEqual(window.click("button/Cancel")["hash"], edited["hash"])
        self.assertFalse(window.key("ctrl+s")["modified"])
        window.wait("the copy to go", lambda _: not self.copies())

    def test_the_look_and_the_layout_are_remembered(self):
        window = self.start("--steps", 0)
        x, y = window.place("splitter/left")
        window.drag((x, y), (x + 60, y))
        before = window.key("t", "ctrl+minus")
        window.close()

        after = self.start("--steps", 0).state()
        self.assertEqual((after["theme"], after["ui_scale"]), ("light", 0.875))
        self.assertEqual(after["items"]["splitter/left"], before["items"]["splitter/left"])
        has_font = subprocess.run(["fc-list", ":charset=6728 7bb1"], capture_output=True, check=True).stdout
        self.assertEqual(after["missing_characters"], "" if has_font else "木箱")

    def test_breakpoints_stop_and_bookmarks_return(self):
        window = self.start("--steps", 0)
        window.click("tab/Breakpoints")
        window.click("breakpoints/add")
        window.click("breakpoints/add/contact-begin")
        window.key("space")
        stop = window.wait("the stop", lambda state: state["frame"] > 0 and not state["playing"])
        self.assertEqual((stop["frame"], stop["phase"], stop["selection"]), (33, "narrowphase", ["floor", "木箱"]))

        window.key("ctrl+b", "Escape", "comma", "comma", "ctrl+s")
        window.close()
        window = self.start()
        window.key("bracketright")
        back = window.wait("the bookmark", lambda state: state["frame"] == 33)
        self.assertEqual([back[key] for key in ("phase", "selection", "hash")],
                         [stop[key] for key in ("phase", "selection", "hash")])


if __name__ == "__main__":
    unittest.main()
