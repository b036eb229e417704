"""Asks why in the window. Usage: xvfb-run python3 test_why.py PROGRAM [unittest arguments]"""

import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))
SCENES = Path(__file__).resolve().parents[2] / "assets" / "scenes"


class WhyTest(unittest.TestCase):
    def test_go_back_to_a_tunnelling_and_cure_it(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        window = Window(PROGRAM, folder.name, SCENES / "tunnelling.json", "--steps", 7, "--pair", "thin wall", "without ccd")
        self.addCleanup(window.close)

        items = window.click("inspector/Why (not) colliding?")["items"]
        self.assertLessEqual({"why/no", "why/passed/filter", "why/failed/distance"}, set(items))
        window.click("why/earlier")
        self.assertEqual(window.wait("the trap", lambda state: "why/trap/tunnelling" in state["items"])["frame"], 4)

        state = window.click("why/apply/0")
        self.assertTrue(state["modified"])
        self.assertNotIn("why/tunnelled", state["items"])
        self.assertLess(window.key("period")["bodies"]["without ccd"]["position"][0], 0)
        window.place("why/yes")


if __name__ == "__main__":
    unittest.main()
