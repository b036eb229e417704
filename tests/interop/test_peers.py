"""Bullet's snapshots, and second opinions."""

import json
import math
import random
import shutil
import unittest

from support import PROGRAM, InFolder, needs

BOX = {"type": "box", "half_extents": [1, 2, 3]}
PAIR = {"a": {"shape": BOX, "position": [0, 5, 0]}, "b": {"shape": {"type": "cone", "radius": 1, "half_height": 0.5}}}


class Peers(InFolder):
    def compare(self, pair, program=PROGRAM):
        done = self.call("pair", "-", "--compare", input=json.dumps(pair), program=program)
        self.assertEqual(done.returncode, 0, done.stderr)
        return {(row["engine"].split()[0], row["setting"]): row for row in json.loads(done.stdout)["comparison"]}

    def snapshot(self):
        self.assertEqual(self.call("snapshot", "world.bullet", program=PROGRAM.parent / "bullet_fixtures").returncode, 0)
        return self.folder / "world.bullet"

    @needs("narrowscope-bullet", "narrowscope-fcl")
    def test_each_engine_answers_for_itself(self):
        rows = self.compare(PAIR)
        self.assert_near([rows[key]["distance"] for key in (("Narrowscope", "gjk-epa"), ("Bullet", "no margins"), ("FCL", ""))], [2.5] * 3, 1e-5)
        # Bullet's cone lies inside its margin, and its box around it.
        padded = rows["Bullet", "margins 40 and 40 mm"]
        self.assert_near([padded["distance"], padded["error"], *padded["point_b"]], [2.46, 0.04, 0, 0.54, 0], 1e-4)

    @needs("narrowscope-bullet", "narrowscope-fcl")
    def test_every_shape_reaches_the_peers_in_its_own_frame(self):
        chance = random.Random(1)
        shapes = [BOX, {"type": "sphere", "radius": 1}, *({"type": kind, "radius": 0.5, "half_height": 2} for kind in ("capsule", "cylinder", "cone")),
                  {"type": "hull", "points": [[0, 0, 0], [2, 0, 0], [0, 1, 0], [0, 0, 3]]},
                  {"type": "mesh", "vertices": [[0, 0, 0], [2, 0, 0], [0, 1, 1]], "triangles": [[0, 1, 2]]},
                  {"type": "compound", "children": [{"shape": BOX, "position": [1, 0, 0], "rotation": [1, 2, 0, 1]}]}]
        for shape in shapes:
            rows = self.compare({"a": {"shape": shape, "rotation": [chance.uniform(-1, 1) for _ in range(4)]},
                                 "b": {"shape": BOX, "position": [6, 7, 1], "rotation": [0, 1, 1, 3]}})
            for key in (("Bullet", "no margins"), ("FCL", "")):
                self.assertLess(rows[key]["error"], 2e-3, (shape, key))
        rows = self.compare({"a": {"shape": {"type": "plane"}}, "b": {"shape": BOX, "position": [0, 1.5, 0]}})
        self.assert_near([rows["Bullet", "no margins"]["point_a"][1], rows["Bullet", "no margins"]["distance"]], [0, -0.5], 1e-6)
        self.assertIn("half-space", rows["FCL", ""]["failure"])

    def test_a_peer_that_is_missing_or_crashes_is_only_a_row(self):
        alone = shutil.copy(PROGRAM, self.folder)
        self.write("narrowscope-fcl", "#!/bin/sh\nkill -SEGV $$\n").chmod(0o755)
        rows = self.compare(PAIR, alone)
        self.assertIn("this build has no Bullet", rows["Bullet", ""]["failure"])
        self.assertIn("crashed", rows["FCL", ""]["failure"])
        self.assertIn("Bullet's second opinion: off", self.call("--help", program=alone).stdout)
        done = self.call("info", self.write("a.bullet", "BULLET"), program=alone)
        self.assertEqual(done.returncode, 2)
        self.assertIn("Bullet snapshots are off", done.stderr)

    @needs("narrowscope-bullet", "bullet_fixtures")
    def test_a_snapshot_keeps_what_was_saved(self):
        warnings = "\n".join(self.answer("info", self.snapshot())["warnings"])
        for expected in ("constraints (their bodies move freely): 1", "peer_margin): 1", "locked axes: 1"):
            self.assertIn(expected, warnings)
        self.answer("pack", "world.bullet", "-o", "world.json")
        scene = json.loads((self.folder / "world.json").read_text())
        ground, crate, drum, gem, group = scene["bodies"]
        self.assertEqual((scene["settings"]["gravity"], scene["excluded_pairs"]), ([0, 0, -5], [["ящик %s", drum["name"]]]))
        self.assertEqual((ground["shape"]["type"], ground["position"]), ("plane", [0, 0, -1]))
        self.assert_near([*crate["shape"]["half_extents"], *crate["position"], *crate["velocity"], *crate["angular_velocity"], crate["mass"],
                          crate["friction"], crate["linear_damping"]], [2, 2, 1.5, 1, 2, 3, 4, 5, 6, 0, 0, 7, 8, 0.25, math.log(2)], 1e-6)
        self.assertEqual(crate["filter"], {"group": 4, "group_mask": 6})
        self.assert_near([drum["shape"]["radius"], drum["shape"]["half_height"], abs(drum["rotation"][2])], [1, 6, math.sqrt(0.5)], 1e-6)
        self.assert_near([gem["peer_margin"], len(gem["shape"]["points"])], [0.125, 4])
        self.assertEqual([child["shape"]["type"] for child in group["shape"]["children"]], ["sphere", "mesh"])

    @needs("narrowscope-bullet", "bullet_fixtures")
    def test_a_damaged_snapshot_never_crashes(self):
        whole = self.snapshot().read_bytes()
        for length in (0, 5, 12, 100, 1500, len(whole) // 2, len(whole) - 1):
            self.assert_refused(["info", self.write("cut.bullet", whole[:length])], "cut.bullet", "byte ")
        chance = random.Random(1)
        outcomes = []
        for _ in range(60):
            damaged = bytearray(whole)
            for _ in range(12):
                damaged[chance.randrange(12, whole.index(b"DNA1"))] = chance.randrange(256)
            outcomes.append(self.call("run", self.write("bad.bullet", bytes(damaged))).returncode)
        self.assertEqual(set(outcomes) | {0}, {0, 2})


if __name__ == "__main__":
    unittest.main()
