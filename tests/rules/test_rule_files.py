import pytest
from pytest import approx

import warroom
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.modifiers import MODIFIERS, SETTINGS, is_basic

HOUSE = """\
version = 1
based_on = ["turborisk"]

[dice]
attacker = ["reroll-ones"]
defender = ["dice=3"]

[modifiers]
tranchée = ["each=+1", "clamp"]

[game]
fortify = "connected"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_however_it_was_saved(cli, tmp_path, encoding, line_end):
    path = tmp_path / "house.toml"
    text = HOUSE.replace("tranchée", '"tranchée"').replace("\n", line_end)
    path.write_bytes(text.encode(encoding))
    expected = warroom.battle("9:reroll-ones", "5:fortified,capital").win
    assert cli.json("odds 9 5:Tranchée --rules", path)["win"] == approx(expected)
    game = warroom.load_rules(path).game
    assert (game.fortify, game.territories) == ("connected", "dealt")


def test_layers_combine_left_to_right(cli, tmp_path):
    (tmp_path / "a.toml").write_text('[dice]\ndefender = ["d8", "high=+1"]')
    (tmp_path / "b.toml").write_text('based_on = ["a.toml"]\n[dice]\ndefender = ["d10", "leader"]')
    found = cli.json("odds 9 5 --rules risiko --rules", tmp_path / "b.toml")
    assert found["win"] == approx(warroom.battle(9, "5:dice=3,d10,high=2").win)
    assert "contradict" in cli.refusal("odds 9 5:d6 --rules", tmp_path / "a.toml")


def test_new_modifiers_are_listed_and_keep_their_side(cli, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('[modifiers]\nkeep = ["moat", "wall"]\nmoat = ["bunker"]')
    listed = cli.json("rules --rules", path)
    [keep] = [entry for entry in listed["modifiers"] if entry["name"] == "keep"]
    assert (keep["side"], keep["dice"]) == ("defender", "3 v 3")
    assert listed["presets"][0]["attacker_loses"] == approx(7161 / 7776)
    assert "defender only" in cli.refusal("odds 9:keep 5 --rules", path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[dise]", "Did you mean 'dice'?"),
        ("[dice]\natacker = []", "Did you mean 'attacker'?"),
        ("dice = 3", "[dice] must be a table"),
        ("[dice]\nattacker = 3", "attacker must be a list"),
        ('[dice]\nattacker = ["bunker"]', "bunker is for the defender"),
        ('[dice]\nattacker = ["wins-ties"]\ndefender = ["wins-ties"]', "Both sides"),
        ('[modifiers]\nx = ["sides=8", "sides=10"]', "contradict"),
        ('[modifiers]\nx = ["y"]\ny = ["x"]', "made of itself"),
        ('[modifiers]\nclamp = ["bunker"]', "built in"),
        ('[modifiers]\n"<b>" = ["clamp"]', "cannot name"),
        ('[game]\nfortify = "far"', '"connected"'),
        ('[game]\nforced_trade = "5"', "whole number"),
        ("[game]\nforced_trade = 2", "at least 5"),
        ("[game]\nfixed_values = 1", "true or false"),
        ("[game]\nset_values = []", "from 1 to 100"),
        ("version = 2\n[future]", "Upgrade Warroom"),
        ('version = "1"', "version must be 1"),
        ('based_on = ["house.toml"]', "back to this file"),
        ('based_on = ["risico"]', "'risiko'"),
        ("[dice\n", "line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_file_and_the_cause(cli, tmp_path, text, cause):
    (tmp_path / "house.toml").write_text(text)
    message = cli.refusal("odds 9 5 --rules", tmp_path / "house.toml")
    assert "house.toml" in message
    assert cause in message


def test_a_later_preset_replaces_a_files_dice(cli, tmp_path):
    (tmp_path / "one.toml").write_text('[dice]\ndefender = ["dice=1"]')
    found = cli.json("odds 9 5 --rules", tmp_path / "one.toml", "--rules", "risiko")
    assert found["win"] == approx(warroom.battle(9, 5, rules="risiko").win)


def test_a_side_that_the_shell_split_is_one_side(cli):
    assert cli.json("odds 9 5:capital, wall 2: bunker") == cli.json(
        "odds 9 5:capital,wall 2:bunker"
    )


@pytest.mark.parametrize("name", sorted({*MODIFIERS, *SETTINGS}))
def test_a_users_modifier_takes_the_place_of_a_built_in_one(name):
    document = {"modifiers": {name: ["high=+2"], "keep": [name, "d8"]}}
    if is_basic(name):
        with pytest.raises(warroom.InputError, match="another name"):
            warroom.load_rules(document)
        return
    rules = warroom.load_rules(document | {"dice": {"defender": ["keep"]}})
    odds = warroom.battle(f"9:{name}", f"6:{name}", rules=rules)
    assert odds.win == warroom.battle("9:high=+2", "6:high=+4,d8").win
    assert "wear" not in odds.assumed
    assert read_stored_rules(stored_rules(rules)) == rules


@pytest.mark.parametrize("name", sorted(name for name in MODIFIERS if not is_basic(name)))
def test_an_earlier_modifier_keeps_its_meaning_when_a_later_file_redefines_its_part(name, tmp_path):
    (tmp_path / "a.toml").write_text(f'[modifiers]\nkeep = ["{name}"]')
    (tmp_path / "b.toml").write_text(f'[modifiers]\n{name} = ["d10"]\nfort = ["{name}"]')
    first = warroom.load_rules(tmp_path / "a.toml")
    both = warroom.load_rules([tmp_path / "a.toml", tmp_path / "b.toml"])
    assert read_stored_rules(stored_rules(both)) == both
    odds = warroom.battle(9, "6:keep", rules=both)
    assert odds.win == warroom.battle(9, f"6:{name}").win
    assert ("wear is not modelled" in odds.assumed) == (name == "fortified")
    assert dict(both.modifiers)["keep"].attacker == dict(first.modifiers)["keep"].attacker
    assert warroom.battle(9, "6:fort", rules=both).win == warroom.battle(9, "6:d10").win


@pytest.mark.parametrize(
    ("power", "parts"), [("mechaniker-hq", "each=+1,clamp"), ("bear-target", "low=-1,clamp")]
)
def test_a_modifier_made_of_a_faction_power_suits_an_attacker(power, parts):
    rules = warroom.load_rules({"modifiers": {"elite": [power]}})
    assert warroom.battle("9:elite", 6, rules=rules).win == warroom.battle(f"9:{parts}", 6).win
    always = warroom.load_rules({"modifiers": {"elite": [power]}, "dice": {"attacker": ["elite"]}})
    assert warroom.battle(9, 6, rules=always).win == warroom.battle(f"9:{parts}", 6).win
    with pytest.raises(warroom.InputError, match="defender only"):
        warroom.battle(f"9:{power}", 6, rules=rules)
