"""Under any mixture of presets, every kind of advice answers, or refuses and says why."""

from collections import Counter
from random import Random

import mixtures
import pytest

from warroom.errors import IllegalMoveError, InputError
from warroom.match import limits
from warroom.pace import allowing
from warroom.rules.presets import PRESETS

WORK = 5e9
CLASHES = (
    "Balanced Blitz settles",
    "would depend on that pick",
    "Teams win together",
    "a secret mission already",
)
CAUSES = (
    *CLASHES,
    "would not mean the same on those dice",
    "missiles",
    "Missiles",
    "the attack has ended",
    "cannot reach",
    "No way leads",
    "Under trench",
    "Teams of ",
    "too few can be placed",
    "no missions",
    "no turn",
    "already",
    "phase",
    "none are in reserve",
    "waits for a move-in",
    "no players",
    "past the limit",
    "judged with up to",
)


def answered(about, seed):
    """The kinds of advice that give an answer. Any other error than a refusal is raised."""
    rules, kinds = mixtures.mixture(seed), []
    try:
        questions = about(rules, Random(seed))
    except InputError as error:
        assert any(clash in str(error) for clash in CLASHES), (seed, rules)
        return kinds
    for kind, ask in questions.items():
        try:
            with allowing(WORK, f"{kind} took too much work under {rules}, with seed {seed}."):
                answer = ask()
                assert str(answer)
        except InputError as error:
            assert not isinstance(error, IllegalMoveError), (seed, rules, kind)
            assert any(cause in str(error) for cause in CAUSES), (seed, rules, kind)
        else:
            kinds.append(kind)
    return kinds


@pytest.mark.parametrize("dice", ["dutch", "risiko-tournament"])
def test_no_turn_is_planned_under_rules_that_make_no_game(dice):
    for ask in mixtures.about_a_corner(f"blitz,{dice}", Random(1)).values():
        with pytest.raises(InputError, match=r"^Balanced Blitz settles"):
            ask()


@pytest.mark.parametrize(
    ("about", "rounds", "kinds"),
    [
        (mixtures.about_dice, 4, 10),
        (mixtures.about_a_corner, 4, 3),
        (mixtures.about_a_game, 3, 7),
        (mixtures.about_an_edited_game, 4, 4),
    ],
)
def test_every_kind_of_advice_answers_or_names_the_cause(about, rounds, kinds, monkeypatch):
    # The rules meet the same code in a short look ahead as in a long one.
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0.1 * limits.JUDGING_EFFORT)
    seeds = range(rounds * len(PRESETS))
    answers = Counter(kind for seed in seeds for kind in answered(about, seed))
    assert len(answers) == kinds
    assert min(answers.values()) > len(seeds) // 8, answers
