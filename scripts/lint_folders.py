"""Runs clang-format and clang-tidy on whole folders. Called by scripts/lint: BUILD_FOLDER [FOLDER...]."""
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# How many names of a path make the folder that is checked as one file.
DEPTHS = {"engine": 2, "app": 2, "tests": 3, "peers": 2, "library": 1, "capture": 1, "examples": 2}


def folder_of(source):
    """engine/shapes or tests/engine/shapes, for any file under it; None for a generated file."""
    parts = source.relative_to(ROOT).parts if source.is_relative_to(ROOT) else ("",)
    depth = DEPTHS.get(parts[0])
    return depth and Path(*parts[:-1][:depth])


def is_chosen(folder, names):
    return not names or any(f"/{name.strip('/')}/" in f"/{folder}/" for name in names)


def compiler_flags(entries):
    """The include paths and definitions that any of a folder's files is compiled with."""
    flags = []
    for entry in entries:
        words = shlex.split(entry["command"])
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                flags.append(word + following)
            elif word.startswith(("-I", "-D", "-std=")) and word != "-DNDEBUG":
                flags.append(word)
    return list(dict.fromkeys(flags))


def tidy(build, folder, entries):
    unity = build / "unity" / f"{'_'.join(folder.parts)}.cpp"
    unity.parent.mkdir(exist_ok=True)
    unity.write_text("".join(sorted({f'#include "{entry["file"]}"\n' for entry in entries})))
    # Most of the time goes to the libraries' templates, so those that nothing uses are left unparsed.
    flags = ["-fdelayed-template-parsing", *compiler_flags(entries)]
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unity, "--", *flags]
    done = subprocess.run(command, capture_output=True, text=True)
    failed = done.returncode != 0
    print(f"{folder}: " + (f"failed\n{done.stdout}{done.stderr}" if failed else "clean"), flush=True)
    return not failed


def main():
    build, names = ROOT / sys.argv[1], sys.argv[2:]
    files = [file for top in DEPTHS for file in sorted((ROOT / top).rglob("*"))
             if file.suffix in (".cpp", ".hpp", ".h") and is_chosen(folder_of(file), names)]
    if not files:
        sys.exit(f"scripts/lint: no source folder is called {' or '.join(names)}")
    formatted = subprocess.run(["clang-format", "--dry-run", "--Werror", *files]).returncode == 0

    folders = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        folder = folder_of(Path(entry["file"]))
        if folder and folder != Path("tests/support") and is_chosen(folder, names):
            folders.setdefault(folder, []).append(entry)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        largest_first = sorted(folders.items(), key=lambda item: -len(item[1]))
        results = list(pool.map(lambda item: tidy(build, *item), largest_first))
    return 0 if formatted and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
