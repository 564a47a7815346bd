"""The opponents' levels."""

from itertools import pairwise

import pytest

import warroom
from warroom.bots.levels import LEVELS
from warroom.match import limits, starting
from warroom.match.match import STAND_IN, Match
from warroom.match.offer import Offer

QUICK = [level.bot for level in LEVELS[:-1]]


def new_match(bots):
    seats = [(None, bot) for bot in bots]
    return Match(
        "id", starting.new_game(seats, warroom.load_rules(), warroom.load_map(), 1), Offer()
    )


@pytest.mark.parametrize(("below", "above"), list(pairwise(["random", *QUICK[:3]])))
def test_a_cheap_level_beats_the_one_below(below, above):
    played = warroom.tournament([above, below], games=240, seed=1, hang_limit=None)
    assert played.players[0].low > 0.5


def test_seats_are_named_for_their_levels_and_keep_them_in_a_saved_game(monkeypatch):
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 1)  # as on the compiled build
    bots = ["cadet", "turtle", *(level.bot for level in LEVELS)]
    match = new_match(bots)
    names = ["Beginner 1", "turtle", "Beginner 3", *(level.name for level in LEVELS[1:])]
    assert list(match.game.players) == names
    opened = Match("id", starting.replay(match.game.record()), Offer())
    assert (opened.bots, opened.notices) == (bots, [])
    for seat, bot in enumerate(bots):
        assert type(Offer().seat(bot, match.game, seat)).__name__ == warroom.load_bot(bot).__name__


def test_the_page_plays_a_level_as_the_library_does():
    match = new_match(QUICK)
    match.run_bots(lambda: match.game.turns > 20, float("inf"))
    played = warroom.Game(len(QUICK), seed=1).run(QUICK, turns=20)
    assert (match.game.history, match.game.faults) == (played.history, ())


def test_marshal_plays_for_a_champion_without_the_compiled_build(monkeypatch):
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0)
    match = new_match(["field-marshal", "cadet"])
    assert match.bots == ["marshal", "cadet"]
    (notice,) = match.notices
    assert "marshal plays for Champion" in notice
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 1)
    opened = Match("id", starting.replay(match.game.record()), Offer())
    assert (opened.bots, opened.notices) == (["field-marshal", "cadet"], [])


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_a_level_given_as_a_bot_is_told_its_bot(level):
    with pytest.raises(warroom.InputError) as refusal:
        warroom.load_bot(level.name.lower())
    assert str(refusal.value).endswith(f'Its bot is "{level.bot}".')


def test_other_parameters_are_not_on_offer():
    assert new_match(["cadet(skill=0.3)", "marshal(effort=99)"]).bots == [STAND_IN] * 2


def test_a_cadet_of_full_skill_is_marshal():
    cadets, marshals = (
        warroom.Game(3, rules="turborisk", seed=1).run(bot, turns=20)
        for bot in ("cadet(skill=1)", "marshal")
    )
    assert cadets.history == marshals.history


@pytest.mark.parametrize("skill", ["-0.1", "1.5", "'high'"])
def test_a_skill_is_from_0_to_1(skill):
    with pytest.raises(warroom.InputError, match="Cadet's skill"):
        warroom.load_bot(f"cadet(skill={skill})")
