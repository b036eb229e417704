"""Travels in time in the window. Usage: xvfb-run python3 test_timeline.py PROGRAM [unittest arguments]"""

import csv
import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

from driver import Window

PROGRAM = os.path.abspath(sys.argv.pop(1))
SCENE = {"format": "narrowscope-scene", "version": 1, "bodies": [
    {"name": "floor", "shape": {"type": "plane"}},
    {"name": "ball", "shape": {"type": "sphere", "radius": 0.25}, "position": [0, 2, 0], "restitution": 0.6}]}


class TimelineTest(unittest.TestCase):
    def test_scrub_export_and_change_the_past(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        scene, table = Path(folder.name) / "drop.json", Path(folder.name) / "drop.csv"
        scene.write_text(json.dumps(SCENE))
        window = Window(PROGRAM, folder.name, scene, "--steps", 100, "--pair", "floor", "ball")
        self.addCleanup(window.close)

        window.click("tab/Timeline")
        items = window.wait("the plots", lambda state: state["recording"]["measured"] == 100)["items"]
        left, _, right, _ = items["timeline"]
        state = window.click([left + (right - left) * 20 / 120, window.place("timeline/Distance")[1]])
        self.assertEqual((state["frame"], state["selection"]), (20, ["floor", "ball"]))

        window.click("timeline/export")
        window.place("browser/name")
        window.type(str(table))
        window.key("Return")
        window.wait("the table", lambda _: table.exists())
        rows = list(csv.DictReader(table.read_text().splitlines()))
        self.assertEqual(len(rows), 100)
        self.assertEqual(rows[20]["hash"], "0x" + state["hash"])
        self.assertAlmostEqual(float(rows[20]["distance_m"]), state["bodies"]["ball"]["position"][1] - 0.25)

        window.click("outliner/ball")
        state = window.key("Delete")
        self.assertEqual(state["ghost"], {"fork": 20, "first_difference": 20, "drawn": True})
        self.assertNotIn("ghost", window.click("timeline/forget-ghost"))

        window.click("timeline/memory")
        window.click("field/Budget/0")
        window.type("64")
        self.assertEqual(window.key("Return")["recording"]["budget"], 64 << 20)


if __name__ == "__main__":
    unittest.main()
