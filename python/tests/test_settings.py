"""Keywords follow from the settings that Rust declares, and messages name them as keywords."""

import re
import runpy
from pathlib import Path

import hyeto
import pytest
from conftest import command


def test_the_type_hints_are_those_of_the_declared_settings():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/write_keywords.py"))
    assert script["TARGET"].read_text() == script["module_text"](), "run scripts/write_keywords.py"


def test_one_error_names_a_flag_in_the_command_and_a_keyword_in_python(tmp_path):
    swmm = tmp_path / "rain.dat"
    swmm.write_text("A 2001 1 1 0 0 0.5\nA 2001 1 1 1 0 0.2\nA 2001 1 1 2 0 0.1\n")
    printed = command("maxima", swmm, status=1)
    with pytest.raises(hyeto.FileError) as raised:
        hyeto.annual_maxima(swmm)
    assert "--units in" in printed and "units=" not in printed
    assert printed == f"error: {raised.value}\n".replace('`units="in"`', "--units in")


def test_a_users_text_is_never_taken_for_a_flag(tmp_path):
    table = tmp_path / "rain.csv"
    table.write_text("date,rain\n2001-01-01,1\n2001-01-02,2\n")
    with pytest.raises(hyeto.FileError, match='"--wet-only"'):
        hyeto.annual_maxima(table, column={"value": "--wet-only"})


@pytest.mark.parametrize(
    "keywords", [{"bootstrap": 1.5}, {"bootstrap": True}, {"at": object()}, {"seed": -1}, {"tip": float("nan")}]
)
def test_a_wrong_value_names_its_keyword(keywords):
    with pytest.raises(hyeto.SettingsError, match=f"`{next(iter(keywords))}=`"):
        hyeto.idf("absent.csv", **keywords)


def test_every_setting_that_a_message_names_exists():
    declared = {keyword["name"].replace("_", "-") for keyword in hyeto._core.declared_keywords()}
    of_every_face = {"config", "out", "threads"}
    sources = (Path(__file__).parents[2] / "crates").glob("*/src/**/*.rs")
    named = {name for file in sources for name in re.findall(r'\bsetting\("([^".]+)', file.read_text("utf-8"))}
    assert len(named) > 30
    assert named - declared - of_every_face == set()
