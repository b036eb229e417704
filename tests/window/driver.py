"""Drives a real Narrowscope window with xdotool, and reads back what `--ui-state` publishes."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 60  # Seconds. Only a hang takes this long; no test measures time.


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=PATIENCE).stdout


class Window:
    """Its top left is at the screen's, because the display has no window manager."""

    def __init__(self, program, folder, *arguments, config=None):
        """Preferences and autosaves go to `config`: by default a new, empty folder, and never the user's own."""
        self.config = Path(config or tempfile.mkdtemp(prefix="config-", dir=folder))
        self.state_file = Path(folder) / "ui-state"
        self.state_file.unlink(missing_ok=True)
        command = [program, *map(str, arguments), "--ui-state", str(self.state_file)]
        self.process = subprocess.Popen(command, cwd=folder, env={**os.environ, "XDG_CONFIG_HOME": str(self.config)})
        self.wait("the first frames", lambda state: state["frames_drawn"] >= 3)
        self.id = xdotool("search", "--pid", self.process.pid).split()[-1]
        xdotool("windowfocus", "--sync", self.id)

    def close(self):
        self.process.terminate()
        self.process.wait()

    def state(self):
        return json.loads(self.state_file.read_text(encoding="utf-8"))

    def wait(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        state = None
        while time.monotonic() < deadline:
            assert self.process.poll() is None, f"the window ended with {self.process.returncode} before {what}"
            if self.state_file.exists() and condition(state := self.state()):
                return state
            time.sleep(0.01)
        raise AssertionError(f"still waiting for {what}; the state is {state}")

    def send(self, *arguments):
        """Gives input, and returns the state once the window has dealt with all of it."""
        before = self.state()["frames_drawn"]
        xdotool(*arguments)
        return self.wait(
            f"the effect of {arguments}",
            lambda state: state["frames_drawn"] > before and state["idle"] or state["frames_drawn"] > before + 6 and state["playing"])

    def key(self, *keys):
        return self.send("key", *keys)

    def type(self, text):
        return self.send("type", "--delay", 1, "--", text)

    def place(self, target):
        """The pixel of a named widget's centre; a pixel stays as it is."""
        if not isinstance(target, str):
            return [round(value) for value in target]
        left, top, right, bottom = self.wait(target, lambda state: target in state["items"])["items"][target]
        return [round((left + right) / 2), round((top + bottom) / 2)]

    def body(self, name):
        return self.state()["bodies"][name]["pixel"]

    def click(self, target, holding=None):
        press = ["keydown", holding, "click", 1, "keyup", holding] if holding else ["click", 1]
        return self.send("mousemove", *self.place(target), *press)

    def scroll_to(self, target, over):
        """Turns the wheel over a panel until a widget in it is well in sight."""
        self.send("mousemove", *self.place(over))
        for _ in range(30):
            was_in_sight = target in self.state()["items"]
            self.send("click", 5)
            if was_in_sight:
                return
        raise AssertionError(f"scrolling never showed {target}")

    def drag(self, start, end, button=1, release=True):
        (x0, y0), (x1, y1) = self.place(start), self.place(end)
        self.send("mousemove", x0, y0, "mousedown", button)
        self.send("mousemove", (x0 + x1) // 2, (y0 + y1) // 2)
        state = self.send("mousemove", x1, y1)
        return self.send("mouseup", button) if release else state

    def choose_file(self, shortcut, path):
        self.key(shortcut)
        self.place("browser/name")
        self.type(str(path))
        return self.key("Return")

    def enter(self, field, text):
        self.click(field)
        self.type(text)
        return self.key("Return")
