"""What the tests of other engines' files share. Usage of each: test_NAME.py PROGRAM [unittest arguments]"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(os.path.abspath(sys.argv.pop(1)))
ROOT = Path(__file__).resolve().parents[2]


def needs(*programs):
    """Skips the test in a build without Bullet or FCL."""
    return unittest.skipUnless(all((PROGRAM.parent / name).exists() for name in programs), f"needs {programs}")


def saved_in_other_ways(text):
    """The same text, as editors and shells of other systems save it."""
    yield "byte-order mark and CRLF", b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    yield "CR", text.replace("\n", "\r").encode()
    yield "blank lines and tabs", text.replace("\n", "\t\n\n \n").encode()
    yield "no last line end", text.rstrip("\n").encode()
    yield "UTF-16", text.replace("\n", "\r\n").encode("utf-16")
    yield "UTF-16, big-endian", b"\xfe\xff" + text.encode("utf-16-be")


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" папка")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return file

    def call(self, *arguments, program=PROGRAM, **more):
        return subprocess.run([program, *map(str, arguments)], cwd=self.folder, capture_output=True, encoding="utf-8",
                              errors="replace", timeout=120, **more)

    def answer(self, *arguments, status=0):
        done = self.call(*arguments, "--json")
        self.assertEqual(done.returncode, status, done.stderr + done.stdout[:2000])
        return json.loads(done.stdout)

    def assert_refused(self, arguments, *words):
        done = self.call(*arguments)
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1), done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)

    def assert_near(self, found, expected, tolerance=1e-9):
        self.assertEqual(len(found), len(expected))
        self.assertLessEqual(max(abs(x - y) for x, y in zip(found, expected)), tolerance, f"{found} is not {expected}")
