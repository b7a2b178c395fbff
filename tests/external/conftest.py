import os
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
# Debian keeps games outside root's PATH.
os.environ["PATH"] = os.pathsep.join([os.environ["PROGRAMS"], os.environ["PATH"], "/usr/games"])


@pytest.fixture
def repository():
    return REPOSITORY


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder, checks that it succeeds, and gives its output."""

    def run(*command, text=""):
        words = [str(word) for word in command]
        done = subprocess.run(
            words, input=text, capture_output=True, text=True, cwd=tmp_path, timeout=300, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
