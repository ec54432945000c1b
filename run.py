#!/usr/bin/env python3
"""Set guesswho up in .venv, then run it.

python3 run.py [ARGUMENTS]   the game, or any guesswho command
python3 run.py test          the tests
python3 run.py lint          ruff and mypy
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(extra: str) -> None:
    """Install once, and again when the project's needs change or its folder moves."""
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{extra or 'game'}"
    stamps = VENV.glob("installed-*") if PYTHON.exists() else ()
    installed = [each for each in stamps if each.read_bytes() == wanted]
    if stamp in installed:
        return
    what = f"the {extra} tools" if extra else "guesswho"
    print(f"Setting {what} up in .venv. This happens once, and takes a minute.", file=sys.stderr)
    if not installed:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if extra and not sys.dont_write_bytecode:  # most of an extra is never imported
        install.append("--no-compile")
    project = f".[{extra}]" if extra else "."
    subprocess.run([*install, "--editable", project], cwd=ROOT, check=True, stdout=sys.stderr)
    stamp.write_bytes(wanted)


def run_module(*words: str) -> int:
    return subprocess.run([PYTHON, "-m", *words], cwd=ROOT).returncode


def hand_over(command: list) -> int:
    """Run the command so that Ctrl-C goes to it alone."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. Unlike SIG_IGN, a handler is never passed on to the command.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


def main(words: list) -> int:
    if words[:1] == ["test"]:
        set_up("test,browser-test" if os.environ.get("GUESSWHO_REQUIRE_BROWSER") else "test")
        in_parallel = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
        # The summary gives the reasons for skipped tests, as well as failures and errors.
        return run_module("pytest", "-rfEs", *in_parallel, *words[1:])
    if words == ["lint"]:
        set_up("lint")
        checks = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"])
        return max(run_module(*check) for check in checks)
    set_up("plot" if any(word.partition("=")[0] == "--plot" for word in words) else "")
    return hand_over([str(PYTHON), "-m", "guesswho", *words])


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("guesswho needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nAborted!")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The set-up failed: {error}")
