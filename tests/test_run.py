"""run.py, with the installing left out."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import run as launcher

ON_WINDOWS = """
import sys, types, run
run.os = types.SimpleNamespace(name="nt")
sys.exit(run.hand_over([sys.executable, "-c", sys.argv[1]]))
"""
INTERRUPTED_SEARCH = """
import os, signal, sys, time
try:
    os.killpg(0, signal.SIGINT)  # as Ctrl-C does, to the launcher too
    time.sleep(10)
except KeyboardInterrupt:
    print("the best so far")
    sys.exit(3)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a process group to stand in for the console")
def test_on_windows_ctrl_c_is_left_to_the_command():
    result = subprocess.run(
        [sys.executable, "-c", ON_WINDOWS, INTERRUPTED_SEARCH],
        cwd=Path(launcher.__file__).parent,
        start_new_session=True,
        # Tests started in the background inherit an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.returncode, result.stdout, result.stderr) == (3, "the best so far\n", "")


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        (["play"], ""),
        (["learn", "iris.csv"], ""),
        (["learn", "iris.csv", "--plot", "iris.png"], "plot"),
        (["learn", "--plot=iris.png", "iris.csv"], "plot"),
    ],
)
def test_what_a_command_needs_is_installed_first(monkeypatch, words, extra):
    steps = []
    monkeypatch.setattr(launcher, "set_up", steps.append)
    monkeypatch.setattr(launcher, "hand_over", steps.append)
    launcher.main(words)
    assert steps == [extra, [str(launcher.PYTHON), "-m", "guesswho", *words]]
