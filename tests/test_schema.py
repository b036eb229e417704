"""Validates scenes against the published schema with an independent validator. Usage: test_schema.py PROGRAM"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

PROGRAM = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parent.parent
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text(encoding="utf-8"))
SAMPLES = sorted(ROOT.glob("tests/app/formats/samples/*.json"))


def faults(scene):
    return [error.message for error in Draft202012Validator(SCHEMA).iter_errors(scene)]


def read(path):
    return json.loads(re.sub(r"(?m)^//.*", "", path.read_text(encoding="utf-8")))


class SchemaTest(unittest.TestCase):
    def test_shipped_scenes_and_samples_are_valid(self):
        Draft202012Validator.check_schema(SCHEMA)
        for path in [*ROOT.glob("assets/scenes/*.json"), *SAMPLES]:
            with self.subTest(path.name):
                self.assertEqual(faults(read(path)), [])

    def test_saved_scenes_are_valid(self):
        self.assertEqual(len(SAMPLES), 4)
        for path in SAMPLES:
            with self.subTest(path.name), tempfile.TemporaryDirectory() as folder:
                packed = Path(folder) / "packed.json"
                subprocess.run([PROGRAM, "pack", path, "-o", packed], check=True, capture_output=True)
                self.assertEqual(faults(read(packed)), [])

    def test_mistakes_are_found(self):
        for body in ({"shape": {"type": "sphere"}}, {"shape": {"type": "sphere", "radius": -1}},
                     {"shape": {"type": "cube"}}, {"shape": {"type": "plane"}, "position": [0, 1]}):
            with self.subTest(body):
                self.assertNotEqual(faults({"format": "narrowscope-scene", "version": 1, "bodies": [body]}), [])


if __name__ == "__main__":
    unittest.main()
