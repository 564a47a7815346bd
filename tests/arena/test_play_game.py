import os
from pathlib import Path

import pytest

from warroom import load_bot, play_game
from warroom.game.game import Game


def half_played(names, path="half.jsonl"):
    Game(names, seed=4).run(load_bot("greedy"), turns=5).save(path)
    return Path(path).read_text()


def test_a_game_is_the_same_in_this_process_and_another(cli, write):
    here = play_game([load_bot("misfits.py:Moody"), "greedy"], seed=2, save="here.jsonl")
    there = cli.json("game misfits.py:Moody greedy --seed 2 --save there.jsonl")
    assert (there["winner"], there["turns"]) == (here.winner, here.turns)
    moves = [Path(name).read_text().splitlines()[1:] for name in ("here.jsonl", "there.jsonl")]
    assert moves[0] == moves[1]


def test_a_forfeit_shows_its_traceback_and_command(cli, write):
    text = cli.text("game misfits.py:Raises greedy --seed 7 --rules turborisk")
    assert "return 1 / 0" in text
    assert "warroom game misfits.py:Raises greedy --seed 7 --rules turborisk" in text


@pytest.mark.parametrize("bots", ["", "misfits.py:Moody greedy misfits.py:Exits"])
def test_resuming_writes_only_where_it_is_told_to(cli, write, bots):
    before = half_played(["greedy", "Greedy", "random"])
    result = cli.json(f"game {bots} --resume half.jsonl")
    assert result["over"]
    assert Path("half.jsonl").read_text() == before
    assert cli.json(f"game {bots} --resume half.jsonl --save half.jsonl")["command"] is None
    assert Path("half.jsonl").read_text().startswith(before)
    assert cli.json("game --resume half.jsonl")["turns"] == result["turns"]


def test_a_record_never_loads_a_file(cli, write):
    write("trap.py", "open('sprung', 'w')")
    half_played(["greedy", "trap.py"])
    assert "'trap.py' is not a built-in bot" in cli.refusal("game --resume half.jsonl")
    assert not os.path.exists("sprung")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "2 to 10 bots"),
        ("--resume half.jsonl --seed 1", "--seed: A resumed game has its own seed"),
        ("greedy greedy greedy --resume half.jsonl", "has 2 seats, not 3"),
        ("misfits.py greedy --save half.jsonl --replace", "several bot classes"),
        ("misfits.py:Moody greedy --save misfits.py", "is not a saved game"),
    ],
)
def test_refusals_lose_nothing(cli, write, line, said):
    before = half_played(["greedy", "random"])
    assert said in cli.refusal(f"game {line}")
    assert Path("half.jsonl").read_text() == before
