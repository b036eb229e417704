"""Robots, captures and second opinions in the window. Usage: xvfb-run python3 test_other_engines.py PROGRAM"""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window
from file_drop import drop_file

PROGRAM = os.path.abspath(sys.argv.pop(1))
ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "capture"))
from narrowscope_capture import Capture, pose

BALL = '<collision><origin xyz="{}"/><geometry><sphere radius="0.1"/></geometry></collision>'
ARM = f"""<robot name="arm"><link name="post">{BALL.format("0 1 0")}</link><link name="hub">{BALL.format("0 0 0")}</link>
<link name="tip##%s">{BALL.format("1 0 0")}</link><joint name="mount" type="fixed"><parent link="post"/><child link="hub"/></joint>
<joint name="turn##%s" type="revolute"><parent link="hub"/><child link="tip##%s"/><axis xyz="0 0 1"/><limit lower="-3" upper="3"/></joint></robot>"""


class OtherEngines(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *arguments, program=PROGRAM):
        window = Window(program, self.folder, *arguments, "--size", "1280x720")
        self.addCleanup(window.close)
        return window

    def test_drop_a_robot_pose_it_sweep_it_and_export_its_pairs(self):
        (self.folder / "arm.urdf").write_text(ARM)
        window = self.start(ROOT / "assets/scenes/pair_gallery.json")
        drop_file(window.id, self.folder / "arm.urdf", (640, 250))
        start = window.wait("the table", lambda state: "clearance/post/tip##%s" in state["items"] and state["idle"])
        self.assertEqual(start["camera"]["up"], [0, 0, 1])

        x, y = window.place("joint/turn##%s")
        self.assertNotEqual(window.click((x - 30, y))["hash"], start["hash"])
        self.assertEqual(window.key("ctrl+z")["hash"], start["hash"])
        self.assertEqual(window.click("sweep/2/up")["selection"], ["post", "tip##%s"])

        window.click("robot/view/Sampled poses")
        self.assertIn("sampled/post/tip##%s", window.click("robot/sample")["items"])
        names = ("Alpha", "beta", "Gamma")
        for name in names:
            (self.folder / name).mkdir()
        window.click("robot/export")
        heights = [window.place(f"browser/entry/{name}")[1] for name in names]
        self.assertEqual(heights, sorted(heights))
        window.type("out")
        window.key("Return")
        self.assertEqual((self.folder / "out.srdf").read_text().count("Adjacent"), 2)

    def test_go_to_a_finding_and_compare_the_engines(self):
        window = self.start(ROOT / "assets/scenes/pair_gallery.json")
        window.click("menu/Scenes")
        window.click("menu/Scenes/capture")
        state = window.click("finding/0")
        self.assertEqual((state["frame"], state["selection"]), (57, ["floor", "crate"]))
        self.assertIn("microscope/opinion/captured", window.click("microscope/tab/Compare")["items"])
        self.assertEqual(window.key("comma")["frame"], 56)
        self.assertEqual(window.click("capture/scrubber")["frame"], 50)
        window.click("capture/view/Contacts")
        window.key("Escape")
        window.click("outliner/crate")
        self.assertIn("cannot be edited", window.key("Delete")["error"])
        self.assertNotIn("capture", window.click("capture/edit"))
        self.assertNotIn("crate", window.key("Delete")["bodies"])

    def test_follow_a_capture_as_it_is_written(self):
        with Capture(self.folder / "live.jsonl", "Toy") as capture:
            window = self.start(self.folder / "live.jsonl", "--follow")
            capture.body("floor", {"type": "plane"})
            capture.body("ball", {"type": "sphere", "radius": 0.5})
            for frame, height in enumerate((2, 1, 0.25)):
                capture.frame([pose("ball", (0, height, 0))])
                window.wait(f"frame {frame}", lambda state: state["bodies"].get("ball", {}).get("position") == [0, height, 0])
            window.wait("the missed contact", lambda state: state["capture"]["findings"] == 1 and state["idle"])
            window.key("comma")
            capture.frame([pose("ball", (0, 3, 0))])
            self.assertEqual(window.wait("one more frame", lambda state: state["capture"]["audited"] == 4)["frame"], 1)

    def test_peers_that_hang_and_crash_leave_the_window_working(self):
        for name, script in (("bullet", "exec sleep 600"), ("fcl", "kill -ABRT $$")):
            (self.folder / f"narrowscope-{name}").write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / f"narrowscope-{name}").chmod(0o755)
        window = self.start(ROOT / "assets/scenes/pair_gallery.json", "--pair", "1a sphere", "1b sphere", program=shutil.copy(PROGRAM, self.folder))
        items = window.click("microscope/tab/Compare")["items"]
        self.assertLessEqual({"microscope/no-opinion/Bullet", "microscope/no-opinion/FCL"}, set(items))
        self.assertEqual(window.key("period")["frame"], 1)


if __name__ == "__main__":
    unittest.main()
