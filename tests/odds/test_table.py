import csv

import numpy as np
import pytest
from pytest import approx

import warroom


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fighting": True},
        {"leave": 3},
        {"stop_at": 4},
        {"blitz": True},
        {"rules": "risiko-tournament"},
        {"rules": "dutch"},
        {"rules": "dutch-thumb"},
    ],
)
def test_every_cell_is_that_battle(options):
    table = warroom.win_table("12:leader", "9:bunker", **options)
    for a in table.attackers:
        for d in table.defenders:
            assert table[a, d] == approx(
                warroom.battle(f"{a}:leader", f"{d}:bunker", **options).win
            )


def test_break_even(cli):
    answer = cli.json("table 30 30")
    assert answer["break_even"] == 12
    for n, win in ((12, 0.5065), (11, 0.4940)):
        row, column = answer["attackers"].index(n), answer["defenders"].index(n)
        assert answer["win"][row][column] == approx(win, abs=5e-5)
    assert cli.json("table 30 30 --fighting")["break_even"] == 5
    assert cli.json("table 30 30:bunker")["break_even"] is None


def test_numpy_reads_it_in_place():
    table = warroom.win_table(1001, 1000)
    cells = np.asarray(table)
    assert np.shares_memory(cells, np.asarray(table))
    assert not cells.flags.writeable
    assert cells[1001, 1000] == table[1001, 1000] == approx(0.998911323429, abs=1e-11)
    assert 0 <= cells.min() <= cells.max() <= 1
    with pytest.raises(IndexError):
        table[5, 1001]


def test_csv(cli):
    header, *rows = csv.reader(cli.text("table 3 2 --csv").splitlines())
    assert header[1:] == ["1", "2"]
    assert (rows[1][0], float(rows[1][1])) == ("3", approx(0.754243827160))


def test_the_grid_is_coloured_and_never_rounds_to_certainty(cli, monkeypatch):
    text = cli.text("table 200 200")
    assert all("100" not in line.split()[1:] for line in text.splitlines()[4:24])
    assert ">99" in text
    assert "\x1b" not in text
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "48;2;" in cli.text("table 5 5")


def test_plots(cli, tmp_path):
    cli.text("table 20 20 --plot", tmp_path / "table.SVG")
    assert "50% line" in (tmp_path / "table.SVG").read_text()
    for line in ("odds 20 3 5 2", "odds 2 1 1", "odds 900 900"):
        cli.text(f"{line} --plot", tmp_path / "odds.png")
        assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")
    bars = warroom.battle(3, 1).plot().axes[0].patches
    assert sum(bar.get_height() for bar in bars) == approx(1)
    assert ".png or .svg" in cli.refusal("odds 3 1 --plot odds.gif")
    assert "Cannot write" in cli.refusal("odds 3 1 --plot", tmp_path / "no" / "odds.png")
