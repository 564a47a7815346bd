"""Only a certainty reads 0% or 100%, and every certainty does."""

import json
import pickle
from fractions import Fraction

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import warroom
from warroom.web.respond import respond


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("defend 1 --battle 2 1", "one die 0%"),
        ("defend 6 --battle 2 1 --defender each=-6", "one die 100%"),
        ("defend --battle 2 1 --defender each=+6", "the attacker wins 0%"),
        ("defend --battle 9 7 --defender each=-6", "6-6 100% 100%"),
        ("hold 2 --rules risiko-tournament", "99% 2 100%"),
        ("hold 3 --stop-at 5", "50% 1 100%"),
        ("hold 40 --defender each=+6 --rules dutch", "50% 1 100%"),
        ("need 3:each=-6 --chance 50", "50% 2 100%"),
        ("need 3:each=-6 --chance 50 --blitz --keep 4", "50% 5 100% 100%"),
        ("odds 2 2 --rules risiko-tournament --blitz", "With fair dice: 0%."),
        ("odds 9 2:each=-6 --blitz", "With fair dice: 100%."),
        ("odds 9 2:each=-6 3:each=+6", "3:each=+6 0% 100%"),
        ("advise 30 9:high=-6,low=-6 --rules dutch", "territory 100% of"),
    ],
)
def test_certainties_are_shown_as_such(cli, line, shown):
    text = " ".join(cli.text(line).split())
    assert shown in text


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("defend 6 6 --battle 90 2", "one die >99.99%"),
        ("defend 1 1 --battle 4 900", "two dice <0.01%"),
        ("odds 300 2 --blitz", "With fair dice: >99.99%."),
        ("odds 2 3000 --blitz", "With fair dice: <0.01%."),
        ("need 2 --chance 99.99999", ">99.99%"),
    ],
)
def test_near_certainties_are_not(cli, line, shown):
    assert shown in " ".join(cli.text(line).split())


def test_a_certain_win_does_not_make_its_survivors_certain(cli):
    sides = "400:high=+6", 200
    odds = warroom.battle(*sides)
    assert "100% to win" in str(odds)
    assert "100%" not in str(odds).split("At least")[1].split("Territory")[0]
    assert "100%" not in str(odds.survivors)
    found = warroom.need(200, "100%", keep=200, attacker="high=+6")
    assert found.armies == 400  # every roll kills one and may cost one, but the last is free


def test_distributions_know_their_certainties():
    odds = pickle.loads(pickle.dumps(warroom.battle(5, "1:each=-6")))
    assert "4 100% 100%" in " ".join(str(pickle.loads(pickle.dumps(odds.survivors))).split())
    assert "1 100% 100%" in " ".join(str(warroom.battle(2, 1).territories[0].left).split())


def test_the_page_shows_certainties():
    def page(name, query):
        return json.loads(respond(f"page/{name}", query)[1])

    assert page("defend", "armies=2&vs=1&dice=1")["rows"][0][:2] == ["One die", "100%"]
    assert page("campaign", "armies=5&vs=1&keep=5")["keep"].startswith("0% ")
    assert page("campaign", "armies=5&vs=1:each=-6&keep=4")["keep"].startswith("100% ")
    assert page("campaign", "armies=500&vs=1&keep=4")["keep"].startswith(">99.99% ")


extreme = st.lists(
    st.sampled_from(["high=+6", "low=+6", "high=-6", "each=+3", "each=-6", "sides=2"]),
    max_size=2,
    unique_by=lambda name: name[:3],
).map(tuple)


def certainty(chance):
    return {Fraction(0): "0%", Fraction(1): "100%"}.get(chance)


def read(text):
    return text if text in ("0%", "100%") else None


@settings(max_examples=150)
@given(st.integers(2, 7), st.integers(1, 5), extreme, extreme)
def test_picks_and_tables_are_certain_where_real_dice_are(a, d, attacker, defender):
    battle = reference.Battle(attacker, defender, "dutch")
    sides = reference.side(a, attacker), reference.side(d, defender)
    table = warroom.win_table(*sides, rules="dutch")
    assert read(table._percent(a, d, 2)) == certainty(battle.win(a, d))
    for pick in warroom.defence_policy(*sides).picks():
        for dice, text in enumerate(pick._percents(), 1):
            reply = reference.against(pick.roll, attacker, defender, dice)
            win = sum(p * battle.win(a - x, d - y) for (x, y), p in reply.items())
            assert read(text) == certainty(win)
