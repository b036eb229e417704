"""Uses the window as a person would. Usage: xvfb-run python3 test_window.py PROGRAM [unittest arguments]"""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window
from file_drop import drop_file

PROGRAM = os.path.abspath(sys.argv.pop(1))

SCENE = {
    "format": "narrowscope-scene",
    "version": 1,
    "bodies": [
        {"name": "floor", "shape": {"type": "plane"}},
        {"name": "table", "shape": {"type": "box", "half_extents": [2, 0.5, 2]}, "position": [0, 0.5, 0], "motion": "static"},
        {"name": "ball", "shape": {"type": "sphere", "radius": 0.5}, "position": [4, 0.5, 0]},
    ],
}

TETRAHEDRON_IN_MILLIMETRES = "v 0 0 0\nv 900 0 0\nv 0 900 0\nv 0 0 900\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


class WindowTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scene = self.folder / "start.json"
        self.scene.write_text(json.dumps(SCENE))

    def open_paused(self):
        window = Window(PROGRAM, self.folder, self.scene, "--steps", 0)
        self.addCleanup(window.close)
        return window

    def command(self, *arguments, **options):
        return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)

    def test_build_step_inspect_save_and_reopen(self):
        window = self.open_paused()
        x, y = window.body("table")
        state = window.drag("palette/box", (x, y - 40))
        self.assertEqual(state["selection"], ["box"])
        self.assertAlmostEqual(state["bodies"]["box"]["position"][1], 1.5, delta=0.01)

        for phase in ["predict", "bounds", "broadphase", "narrowphase", "solve"]:
            self.assertEqual(window.key("shift+period")["phase"], phase)
        self.assertEqual(window.key(*["period"] * 10)["frame"], 10)
        self.assertEqual(window.key("comma")["frame"], 9)

        window.click("outliner/table")
        state = window.click(window.body("box"), holding="ctrl")
        self.assertEqual(state["selection"], ["table", "box"])
        earlier = window.key("Left", "Left")["iteration"]
        self.assertEqual(window.key("Right")["iteration"], earlier + 1)

        saved = self.folder / "saved.json"
        state = window.choose_file("ctrl+shift+s", saved)
        self.assertFalse(state["modified"])
        run = json.loads(self.command("run", saved, "--steps", 9, "--json", check=True).stdout)
        self.assertEqual(run["hash"], state["hash"])
        contacts = {(pair["a"], pair["b"]): len(pair["contacts"]) for pair in run["pairs"]}
        self.assertEqual(contacts["table", "box"], 4)

        window.key("period", "period")
        reopened = window.choose_file("ctrl+o", saved)
        self.assertEqual((reopened["frame"], reopened["hash"]), (9, state["hash"]))

    def test_microscope_dispatch_table_and_tree(self):
        window = self.open_paused()
        x, y = window.body("table")
        window.drag("palette/box", (x, y - 40))
        window.click("outliner/table")
        window.click(window.body("box"), holding="ctrl")

        state = window.click("microscope/maximise")
        self.assertIn("microscope/world", state["items"])
        self.assertNotIn("viewport", state["items"])
        first = window.click("microscope/first")["iteration"]
        self.assertEqual(window.click("microscope/next")["iteration"], first + 1)
        window.click("microscope/maximise")

        window.click("tab/Tree")
        self.assertIn("tree/next", window.click("tree mode/Pair search")["items"])

        window.click("tab/Dispatch table")
        window.click("dispatch/box/box")
        window.click("handler/mpr")
        saved = self.folder / "saved.json"
        window.choose_file("ctrl+shift+s", saved)
        run = json.loads(self.command("run", saved, "--steps", 2, "--json", check=True).stdout)
        algorithms = {(pair["a"], pair["b"]): pair["algorithm"] for pair in run["pairs"]}
        self.assertEqual(algorithms["table", "box"], "mpr")

    def test_move_edit_and_delete(self):
        window = self.open_paused()
        x, y = window.body("ball")
        state = window.drag((x, y), (x - 50, y + 30), release=False)
        self.assertAlmostEqual(state["bodies"]["ball"]["pixel"][0], x - 50, delta=5)
        self.assertAlmostEqual(state["bodies"]["ball"]["position"][1], 0.5)
        window.key("Escape")
        self.assertEqual(window.send("mouseup", 1)["bodies"]["ball"]["position"], [4, 0.5, 0])

        self.assertEqual(window.enter("field/Position/1", "0.125")["bodies"]["ball"]["position"], [4, 0.125, 0])
        self.assertEqual(window.enter("field/Radius/0", "0.25")["error"], "")
        self.assertIn("radius", window.enter("field/Radius/0", "-1")["error"])
        self.assertIn("50% ##a", window.enter("field/Name", "50% ##a")["bodies"])
        self.assertEqual(sorted(window.key("Delete")["bodies"]), ["floor", "table"])

        self.assertIn("dialog/unsaved", window.key("ctrl+n")["items"])
        self.assertIn("table", window.click("button/Cancel")["bodies"])

    def test_dropped_files(self):
        window = self.open_paused()
        broken = self.folder / "broken.json"
        broken.write_text('{"format": ')
        drop_file(window.id, broken, window.place("viewport"))
        state = window.wait("the error", lambda state: "broken.json" in state["error"])
        self.assertEqual(sorted(state["bodies"]), ["ball", "floor", "table"])

        mesh = self.folder / "тетраэдр 1.obj"
        mesh.write_text(TETRAHEDRON_IN_MILLIMETRES)
        x, y = window.body("table")
        drop_file(window.id, mesh, (round(x), round(y) - 40))
        window.wait("the offer to scale", lambda state: "dialog/scale" in state["items"] and state["idle"])
        state = window.click("button/Scale it")
        self.assertAlmostEqual(state["bodies"]["тетраэдр 1"]["position"][1], 1, delta=0.01)

    def test_soft_bodies_come_from_the_palette_and_from_files(self):
        window = self.open_paused()
        window.click("category/Soft")
        for kind in ["rope", "balloon", "sponge", "jelly"]:
            self.assertIn(kind, window.click(f"palette/{kind}")["bodies"])
        window.click("law/Corotated")
        window.enter("field/Nodes in Y/0", "3")
        window.scroll_to("ties/linear", over="law/Corotated")
        window.click("ties/linear")
        window.click("join/table")

        solid = self.folder / "брусок.node"
        solid.write_text("4 3\n0 0 0 0\n1 900 0 0\n2 0 900 0\n3 0 0 900\n")
        solid.with_suffix(".ele").write_text("1 4\n0 0 1 2 3\n")
        drop_file(window.id, solid, window.place(window.body("ball")))
        window.wait("the offer to scale", lambda state: "dialog/scale" in state["items"] and state["idle"])
        window.click("button/Scale it")
        window.key("ctrl+s")
        saved = {body["name"]: body for body in json.loads(self.scene.read_text())["soft_bodies"]}
        self.assertEqual((saved["jelly"]["law"], saved["jelly"]["source"]["resolution"]), ("corotated", [5, 3, 5]))
        self.assertEqual([joint["body"] for joint in saved["jelly"]["joints"]], ["table"])
        self.assertEqual(saved["брусок"]["source"], {"type": "file", "file": solid.name, "scale": 0.001})
        self.assertEqual(saved["брусок"]["model"], "fem")

    def test_first_launch_plays_and_pausing_stops_all_drawing(self):
        window = Window(PROGRAM, self.folder)
        self.addCleanup(window.close)
        window.wait("the scene to move", lambda state: state["playing"] and state["frame"] > 0)
        window.key("space")
        window.wait("idleness", lambda state: state["idle"] and not state["playing"])
        window.click("menu/Scenes")
        window.click("menu/Scenes/tower")
        window.wait("the tower", lambda state: "tower" in state["title"].lower() and state["playing"])

    def test_screenshot_has_the_size_asked_for(self):
        picture = self.folder / "picture.png"
        self.command("screenshot", self.scene, "-o", picture, "--size", "1280x720", "--pair", "floor", "ball", check=True)
        self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (1280, 720))

    def test_missing_display_or_opengl_is_one_clear_error(self):
        bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        old_opengl = {**os.environ, "MESA_GL_VERSION_OVERRIDE": "2.1"}
        for environment, cause in [(bare, "no display"), (old_opengl, "OpenGL 3.3")]:
            result = self.command(self.scene, env=environment, timeout=60)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
