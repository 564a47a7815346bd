"""Positions that are too large, unsound or incomplete get a clear refusal, or a caveat on top."""

from dataclasses import replace

import pytest

import warroom
from warroom.errors import InputError, LimitError

CORNER = {"China": ("me", 9), "Siam": ("Bob", 4), "Indonesia": ("Bob", 1)}


def test_armies_that_the_cards_could_bring_count_toward_the_limit():
    hoard = warroom.load_position(
        CORNER, rules="turborisk", cards={"me": 250, "Bob": 250}, next_set=10**9, to_move="me"
    )
    with pytest.raises(LimitError, match="500 cards could bring"):
        warroom.analyse(hoard, effort=0)
    with pytest.raises(LimitError, match="500 cards could bring"):
        warroom.review(hoard.game(seed=1), effort=0)


@pytest.mark.parametrize("judge", [warroom.analyse, warroom.win_chances])
@pytest.mark.parametrize("phase", ["claim", "set-up", "capital"])
def test_a_phase_of_the_set_up_cannot_be_in_a_later_turn(judge, phase):
    game = warroom.Game(["Ann", "Bob", "Cy"], rules="capitals", seed=1)
    if game.view().phase != phase:
        game.run("greedy", until=lambda _: game.view().phase == phase)
    assert judge(game.position())
    with pytest.raises(InputError, match=f"phase {phase} comes before the first turn.* 1,000 "):
        judge(replace(game.position(), turn=1000))


def test_a_guard_during_the_claims_or_after_the_end_says_so():
    game = warroom.Game(["Ann", "Bob", "Cy"], rules="five-rounds", seed=1).run("greedy")
    for moment, cause in ((game.at(6), "still being claimed"), (game, "game is over")):
        guard = warroom.guard(moment, moment.winner or 0, survive=True, place=3, effort=0)
        assert cause in guard.caveats[0]


def test_an_analysis_begins_with_what_it_left_out_and_guessed():
    found = warroom.analyse(warroom.load_position(CORNER, rules="capitals"), "me", effort=0)
    _, part, capitals, *rest = str(found).split("\n\n")
    assert "leaves out 39 territories" in part
    assert "China for me and Siam for Bob" in " ".join(capitals.split())
    assert "leaves out" not in "".join(rest)
    assert set(found.to_dict()["caveats"]) == set(found.warnings)


@pytest.mark.parametrize("asked", ["analyse --effort 0", "guard --survive --place 1"])
def test_guessed_capitals_are_told_beside_a_table(cli, tmp_path, asked):
    sheet = tmp_path / "corner.csv"
    sheet.write_text(warroom.load_position(CORNER).to_csv())
    ran = cli(f"{asked} --player Bob --rules capitals --csv", sheet)
    assert "China for me" in ran.err and "China for me" not in ran.out


def test_a_whole_game_needs_no_caveat():
    game = warroom.Game(["Ann", "Bob", "Cy"], rules="capitals", seed=1).run("greedy", turns=3)
    assert warroom.analyse(game, effort=0).caveats == ()
