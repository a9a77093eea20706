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


def run_examples(page):
    """The lines that call hyeto, with any output that they redirect."""
    lines = [line.strip() for block in blocks(page, "sh") for line in block.splitlines()]
    for line in filter(lambda line: line.startswith("hyeto "), lines):
        call, _, output = line.replace("$in", "hyeto-demo/input").partition(" > ")
        printed = command(*shlex.split(call, comments=True)[1:])
        if output:
            Path(output).write_text(printed)


def test_the_commands_of_the_readme(workplace):
    run_examples("README.md")
    assert len(Path("storm.dat").read_text().splitlines()) == 24
    assert Path("rarity.png").read_bytes().startswith(b"\x89PNG")


def test_the_guides(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(data / "gauges/ceara-cariri-daily", "ceara", ignore=shutil.ignore_patterns("*.json"))
    shutil.copy(data / "radar/dsd-computed/darwin_xband_computed.csv.gz", "darwin.csv.gz")
    shutil.copy(next(data.glob("radar/sweep-x-boxpol/*.mvol")), "boxpol.mvol")
    run_examples("docs/guides.md")
    assert round(sum(float(line.split()[-1]) for line in Path("storm.dat").read_text().splitlines())) == 86
    assert "The model gave 9" in Path("rain/report.html").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples(workplace, page):
    names = {}
    exec("".join(blocks(page, "python")), names)
    assert len(names["result"].idf) > 0
