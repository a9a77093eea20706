"""The examples of the README and the manual run as they are written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from conftest import command

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.fixture
def workplace(demo, tmp_path, monkeypatch):
    shutil.copytree(demo, tmp_path / "hyeto-demo")
    monkeypatch.chdir(tmp_path)


def test_the_commands_of_the_readme(workplace):
    lines = [line for block in blocks("README.md", "sh") for line in block.splitlines() if line.startswith("hyeto ")]
    assert len(lines) > 3
    for line in lines:
        command(*shlex.split(line.replace("$in", "hyeto-demo/input"), comments=True)[1:])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples(workplace, page):
    names = {}
    exec("".join(blocks(page, "python")), names)
    assert len(names["result"].idf) > 0
