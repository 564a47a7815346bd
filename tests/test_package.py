import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import warroom
from warroom.cli.main import COMMANDS


def test_the_core_needs_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import warroom;"
        "[str(r) for r in (warroom.battle(9, 5, rules='dutch'), warroom.need(5), warroom.roll(),"
        " warroom.win_table(5, 5), warroom.simulate(5, 5, trials=9), warroom.advise(5, 5))];"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {name for name in loaded - sys.stdlib_module_names if "cython" not in name} == {
        "warroom"
    }


def test_plain_odds_load_only_what_they_use():
    command = [sys.executable, "-X", "importtime", "-m", "warroom", "odds", "10", "7"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "72.61% to win" in done.stdout
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "warroom.odds.campaign" in loaded
    assert not loaded & {"argparse", "textwrap", "warroom.show.plots", "warroom.odds.blitz"}


def test_every_export_loads_and_is_typed():
    source = Path(warroom.__file__).read_text()
    assert sorted(re.findall(r"import (\w+) as \1", source)) == warroom.__all__
    assert all(getattr(warroom, name).__doc__ for name in warroom.__all__)


def test_version_names_the_build(cli):
    build = os.environ.get("WARROOM_EXPECT_BUILD", "compiled|interpreted")
    assert re.fullmatch(rf"warroom [\d.]+ \(({build})\)\n", cli.text("--version"))


@pytest.mark.parametrize("name", [name for names in COMMANDS.values() for name in names])
def test_help(cli, name):
    assert name in cli.text("")
    assert f"warroom {name}" in cli.text(f"{name} --help")


def test_a_terminal_without_unicode_still_gets_bars():
    text = subprocess.check_output(
        [sys.executable, "-m", "warroom", "odds", "90", "70"],
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert b"####" in text
    assert b"\\u" not in text
