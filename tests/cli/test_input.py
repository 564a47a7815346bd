import signal
import subprocess
import sys
import time
from typing import Annotated

import numpy as np
import pytest

import warroom
from warroom.cli.parser import Option, call


@pytest.mark.parametrize(
    "typed", ["1,200", " 1200 ", "1 200", "1\u202f200", "+1200", "1200.0", "1.2e3"]
)
def test_numbers_as_people_type_them(cli, typed):
    assert cli.json("odds", typed, "3")["mean"] == warroom.battle(1200, 3).mean


def test_case_spaces_and_unused_slots(cli):
    messy = cli.json("ODDS 20 0 3", " 5 : Ammo Shortage , WALL ", "0:bunker", "--Rules", " Risiko ")
    assert messy == cli.json("odds 20 3 5:ammo-shortage,wall --rules risiko")
    assert warroom.campaign(np.int64(9), np.array([3, 2])) == warroom.campaign(9.0, ["3", 2])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds 5", "no defender"),
        ("odds 5 0 0", "no defender"),
        ("odds 1 3", "--fighting"),
        ("odds 3 3 --leave 3", "--fighting"),
        ("odds -5 3", "negative"),
        ("odds 5 -3:bunker", "negative"),
        ("odds 5 3 --leave -1", "negative"),
        ("odds 5 3 --leave 0", "at least 1"),
        ("odds 5 2.5", "fraction"),
        ("odds 1.000 5", "write 1000"),
        ("odds 5 3,5", "whole number"),
        ("odds five 3", "'five'"),
        ("odds nan 3", "'nan'"),
        ("odds 5 3:bunkr", "Did you mean 'bunker'?"),
        ("odds 5 3 --rules risico", "Did you mean 'risiko'?"),
        ("odds 5 3 --rules gone.toml", "gone.toml"),
        ("odds 5:bunker 3", "bunker is for the defender"),
        ("odds 5 3:sides=8,sides=10", "contradict"),
        ("odds 5 3:zombie,wins-ties", "contradict"),
        ("odds 5:wins-ties 3:wins-ties", "Both sides"),
        ("odds 5:dice=1,zombie 3", "no dice"),
        ("odds 5 3:high", "needs a number"),
        ("odds 5 3:\x1b[2J", "\\x1b[2j"),
        ("odds 5000001 3", "limit of 5,000,000"),
        (f"odds {'9' * 5000} 3", "limit of 5,000,000"),
        ("odds 5" + " 1" * 1001, "limit of 1,000 territories"),
        ("odds 600 600 --exact", "limit of 500"),
        ("odds 9 9 --simulate 1e12", "limit"),
        ("odds 1e6 1e6 --simulate 1e6", "at most 50,000 trials"),
        ("odds 9 9 --simulate 0", "at least 1"),
        ("odds 9 9 --seed 1", "--simulate"),
        ("odds 9 9 --simulate 9 --exact", "--exact"),
        ("odds 9 9 --blitz --exact", "not fractions"),
        ("odds 9 9 --blitz --stop-at 3", "one draw"),
        ("odds 9 9 --blitz --rules dutch", "no roll"),
        ("odds 30000 9 9 --blitz", "limit of 20,000"),
        ("odds 6000 6000 --rules dutch", "5,000 a side"),
        ("odds 9 9 --nonsense", "--nonsense"),
        ("roll 11 2", "limit of 10"),
        ("roll 0 2", "at least 1"),
        ("roll 9:d100 9:d100", "too many ways"),
        ("table 6000 6000", "25,000,000 cells"),
        ("table 5 5 --json --csv", "not both"),
        ("need 5 --chance 1", "1% or 100%"),
        ("need 5 --chance 100%", "No number of armies reaches 100%"),
        ("hold 5 --chance 100", "No number of armies reaches 100%"),
        ("need 5 --chance 120", "at most 100%"),
        ("need 5 --chance 0", "above 0%"),
        ("need 5 --attacker zombie --rules risiko-tournament", "at most 2 dice"),
        ("advise 9 9 --blitz", "one draw"),
        ("advise 9 9 --worth lots", "'lots'"),
        ("advise 9000 9000", "limit"),
        ("defend 7 4", "from 1 to 6"),
        ("defend 6 --battle 5 2", "highest two"),
        ("defend --defender dice=1", "nothing to pick"),
        ("defend 6 --rules risiko-tournament", "forbid an attack with one die"),
        ("defend 6 4 --rules risiko-tournament", "Give three attack dice"),
        ("defend --attacker zombie --rules risiko-tournament", "forbid an attack with two dice"),
        ("defend 6-x", "'x'"),
        ("defend " + "6-" * 11, "limit of 10 dice"),
        ("roll 3 2 --json --csv", "not both"),
        ("advise 9 9 --json --csv", "not both"),
        ("nonsense", "nonsense"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals_name_the_cause(cli, line, cause):
    assert cause in cli.refusal(line)


@pytest.mark.parametrize(
    ("dice", "line", "cause"),
    [
        ('attacker = ["dice=1"]', "odds 5:zombie 3", "no dice"),
        ('attacker = ["dice=1", "zombie"]', "odds 5 3", "no dice"),
        ("defender_dice = 1", "odds 5 3:extra-dice=-1", "no dice"),
        ("defender_dice = 10", "odds 5 3:wall", "limit of 10"),
        ('attacker = ["wins-ties"]', "odds 5 3:wins-ties", "Both sides"),
        ('defender = ["zombie"]', "roll 3:loses-ties 2", "Both sides"),
    ],
)
def test_rules_that_share_the_blame_are_named(cli, tmp_path, dice, line, cause):
    (tmp_path / "house.toml").write_text(f"[dice]\n{dice}")
    message = cli.refusal(line, "--rules", tmp_path / "house.toml")
    assert cause in message
    assert "the rules house.toml" in message


@pytest.mark.parametrize("line", ["5:dice=1,zombie 3", "5:wins-ties 3:wins-ties"])
def test_blameless_rules_are_not(cli, line):
    assert "risiko" not in cli.refusal(f"odds {line} --rules risiko")


@pytest.mark.parametrize(
    "line", ["odds 5 3:{}", "roll 3 2:{}", "table 3 3:{}", "defend --defender {}", "need 3:{}"]
)
def test_a_modifier_made_of_fortified_keeps_its_caveat(cli, tmp_path, line):
    rules = tmp_path / "house.toml"
    rules.write_text('[modifiers]\nfort = ["Fortified"]\nkeep = ["fort", "wall"]\nhut = ["bunker"]')
    for name in ("fort", "keep", "hut"):
        assumed = cli.json(line.format(name), "--rules", rules)["assumed"]
        assert ("wear is not modelled" in assumed) == (name != "hut")


def test_the_library_raises_the_same_text(cli):
    with pytest.raises(ValueError, match="Nobody can attack") as caught:
        warroom.battle(1, 3)
    assert cli.refusal("odds 1 3") == f"warroom: {caught.value} See --fighting.\n"


@pytest.mark.parametrize(
    ("ask", "argument"),
    [
        (lambda: warroom.battle(1, 3), "attacker"),
        (lambda: warroom.battle(5, "3:bunkr"), "defender"),
        (lambda: warroom.campaign(5, ["3:bunkr"]), "defenders"),
        (lambda: warroom.battle(5, 3, stop_at=2, blitz=True), "stop_at"),
        (lambda: warroom.battle(5, 3, rules="risico"), "rules"),
        (lambda: warroom.battle(600, 3, exact=True), "exact"),
        (lambda: warroom.simulate(5, 3, trials=0), "trials"),
        (lambda: warroom.need(3, "100%"), "chance"),
        (lambda: warroom.advise(5, 3, "lots"), "worth"),
        (lambda: warroom.defend(6, rules="risiko-tournament"), "roll"),
        (lambda: warroom.load_map("gone.map"), "map"),
    ],
)
def test_the_library_names_its_argument_and_no_flag(ask, argument):
    with pytest.raises(warroom.InputError) as caught:
        ask()
    assert caught.value.argument == argument
    assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("odds 5 3 --stop-at x", "--stop-at"),
        ("odds 5 3 --simulate 0", "--simulate"),
        ("odds 5 3 --plot a.gif", "--plot"),
        ("need 3 --keep x", "--keep"),
        ("hold 9 --defender bunkr", "--defender"),
        ("defend --battle x 2", "--battle"),
        ("defend --battle 5 2 --attacker bunker", "--attacker"),
    ],
)
def test_the_command_names_the_flag(cli, line, flag):
    assert cli.refusal(line).startswith(f"warroom: {flag}: ")


def test_no_repeated_flag_is_dropped(cli):
    assert "'2' and '3'" in cli.refusal("odds 9 3 --leave 2 --leave 3")
    assert "'5 2' and '5 3'" in cli.refusal("defend --battle 5 2 --battle 5 3")
    assert cli.json("odds 9 3 --leave 2 --leave 2") == cli.json("odds 9 3 --leave 2")
    both = cli.json("odds 9 3 --rules risiko --rules dutch")
    assert both == cli.json("odds 9 3 --rules risiko,dutch")


def test_a_flag_may_differ_from_its_parameter_and_from_the_library():
    def command(start: Annotated[str, Option("", flag="from", argument="position")] = ""):
        raise warroom.InputError(f"No {start}.", argument="position")

    with pytest.raises(warroom.InputError, match=r"^--from: No x\.$"):
        call(command, "game", ["--from", "x"])


@pytest.mark.parametrize("defender", [True, None, 2.5, float("inf"), [3], b"3", 10**5000], ids=type)
def test_values_that_are_no_count(defender):
    with pytest.raises(warroom.InputError):
        warroom.battle(5, defender)


def test_the_stated_sizes_are_allowed():
    assert warroom.campaign(1_000_000, [1] * 100).win == 1
    assert warroom.battle(5, 1_000_000).win == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("line", ["100 100 --simulate 4e8", "5e6:dice=8 5e6:dice=8"])
def test_ctrl_c_stops_a_long_run(line):
    code = "from warroom.cli import main, odds; print(flush=True); main.main()"
    with subprocess.Popen(
        [sys.executable, "-c", code, "odds", *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        time.sleep(0.4)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, out, err.strip()) == (130, b"", b"")
