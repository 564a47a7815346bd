import json
from dataclasses import replace

import pytest

import warroom
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.modifiers import Dice

CLASSIC = warroom.load_rules()
HUT = warroom.load_rules({"modifiers": {"hut": ["bunker"]}}).modifiers[0][1]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("starting_armies", ()),
        ("starting_armies", [30, True]),
        ("territories_per_army", 0),
        ("pictured_bonus", -9),
        ("fortify", "conected"),
        ("fortify", None),
        ("round_limit", True),
        ("round_limit", 2.0),
        ("fixed_values", 1),
    ],
)
def test_changed_game_rules_get_a_files_checks(key, value):
    with pytest.raises(warroom.InputError, match=key) as replaced:
        replace(CLASSIC.game, **{key: value})
    with pytest.raises(warroom.InputError) as loaded:
        warroom.load_rules({"game": {key: value}})
    assert str(replaced.value) == str(loaded.value)
    assert (replaced.value.argument, loaded.value.argument) == (key, "rules")


@pytest.mark.parametrize(
    "change",
    [
        {"name": None},
        {"game": {}},
        {"defender_dice": 0},
        {"defender_picks": "always"},
        {"attacker": ["leader"]},
        {"attacker": Dice(sides=-1)},
        {"attacker": Dice(high=True)},
        {"defender": Dice(ties=2)},
        {"defender": Dice(bonus_dice=10**12)},
        {"attacker": Dice(ties=1), "defender": Dice(ties=1)},
        {"modifiers": 3},
        {"modifiers": [("bunker", HUT)]},
        {"modifiers": [("Hut", HUT)]},
        {"modifiers": [("hut", HUT._replace(defender=Dice(sides=-1)))]},
        {"territories": [("Asia", ["bunkr"])]},
        {"territories": [(3, ["bunker"])]},
    ],
    ids=str,
)
def test_unsound_rules_cannot_be_made(change):
    with pytest.raises(warroom.InputError):
        replace(CLASSIC, **change)


def test_all_rules_survive_being_stored(tmp_path):
    (tmp_path / "a.toml").write_text('[modifiers]\nkeep = ["hut", "wall"]\nhut = ["bunker"]')
    redefined = warroom.load_rules(
        {
            "based_on": [str(tmp_path / "a.toml")],
            "modifiers": {"hut": ["keep", "leader"], "nothing": []},
            "territories": {"Asia": "hut"},
        }
    )
    assert redefined.dice("defender", ("keep",)) == Dice(extra_dice=1, high=1, clamp=True)
    by_hand = replace(
        CLASSIC,
        defender=Dice(dice=3, ties=-1, bonus_dice=2),
        modifiers=[["hut", HUT]],
        territories=[["A-b", ["Hut"]], ["A b", "wall"]],
        game=replace(CLASSIC.game, set_values=[3, 4], fortify="Neighbor"),
    )
    assert (by_hand.game.set_values, len(by_hand.territories)) == ((3, 4), 2)
    for rules in (redefined, by_hand):
        assert read_stored_rules(json.loads(json.dumps(stored_rules(rules)))) == rules


def test_rules_from_a_dict():
    rules = {"based_on": ["risiko"], "game": {"fortify": "connected"}}
    assert warroom.battle(6, 3, rules=rules).win == pytest.approx(0.566523680540)
    assert warroom.Game(3, rules=rules, seed=1).view().rules.game.fortify == "connected"


@pytest.mark.parametrize("part", ["high=100", "low=-70", "each=60", "extra-dice=7"])
def test_bonuses_may_add_up_past_the_limit_of_one_modifier(part):
    rules = warroom.load_rules(
        {"modifiers": {"fort": [part] * 3}, "dice": {"defender": ["fort"]}}
        | {"territories": {"Asia": "fort"}}
    )
    key, _, number = part.partition("=")
    assert rules.defender == Dice(**{key.replace("-", "_"): 3 * int(number)})
    assert read_stored_rules(stored_rules(rules)) == rules
