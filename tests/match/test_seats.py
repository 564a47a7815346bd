"""Who plays each seat of a saved game."""

from pathlib import Path

import pytest

import warroom
from warroom.match import starting
from warroom.match.match import Match
from warroom.match.offer import Offer

SAVED = Path(__file__).parents[1] / "game" / "saved"


def opened(text):
    return Match("id", starting.replay(text), Offer())


def test_a_game_that_the_command_saved_has_its_bots(cli, tmp_path):
    cli("game", "turtle", "greedy", "greedy", "--seed", "1", "--save", str(tmp_path / "g.jsonl"))
    assert opened((tmp_path / "g.jsonl").read_text()).bots == ["turtle", "greedy", "greedy"]


def test_a_person_may_have_the_name_of_a_bot():
    assert opened(warroom.Game(["turtle", "Ann"], seed=1).record()).bots == [None, None]


@pytest.mark.parametrize(
    ("name", "bots"),
    [
        ("v1-dutch-unfinished", [None, "random", "greedy", "random"]),
        ("v2-from-a-position", [None] * 3),
    ],
)
def test_an_old_record_without_notes_keeps_its_bots_even_once_saved_again(name, bots):
    match = opened((SAVED / f"{name}.jsonl").read_text())
    assert match.bots == opened(match.game.record()).bots == bots
    assert match.game.position() == warroom.Game.load(SAVED / f"{name}.jsonl").position()
