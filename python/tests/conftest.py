import io
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest


def command(*words, status=0):
    done = subprocess.run([sys.executable, "-m", "hyeto", *map(str, words)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr


def assert_printed(table, *words):
    expected = pd.read_csv(io.StringIO(command(*words)), dtype={"station": str})
    pd.testing.assert_frame_equal(table, expected, check_exact=True)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work") / "hyeto-demo"
    command("demo", "--report", "none", "--out", folder)
    return folder


@pytest.fixture
def data():
    if not os.environ.get("HYETO_TEST_DATA"):
        pytest.skip("HYETO_TEST_DATA is not set")
    return Path(os.environ["HYETO_TEST_DATA"])
