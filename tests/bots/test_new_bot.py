import shlex
from pathlib import Path

import pytest

import warroom
from warroom.bots.starter import starter_source


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("mybot", "mybot.py", "Mybot"),
        ("MyBot", "MyBot.py", "MyBot"),
        ("My Bot", "my_bot.py", "MyBot"),
        (" mybot.py ", "mybot.py", "Mybot"),
        ("mybot.PY.py", "mybot.py", "Mybot"),
        ("iron-duke", "iron-duke.py", "IronDuke"),
        ("Ann’s bot v2.1!", "anns_bot_v2_1.py", "AnnsBotV21"),
        ("3rd", "3rd.py", "Bot3rd"),
        ("class", "class.py", "Class"),
        ("None", "None.py", "NoneBot"),
        ("bot", "bot.py", "MyBot"),
        ("greedy", "greedy.py", "Greedy"),
        ("random", "random_bot.py", "RandomBot"),
        ("Warroom", "Warroom_bot.py", "WarroomBot"),
        ("pytest", "pytest_bot.py", "PytestBot"),
        ("nul", "nul_bot.py", "NulBot"),
        ("Napoléon", "Napoléon.py", "Napoléon"),
        ("孫子", "孫子.py", "孫子"),
        ('"""; exit() #\x1b', "exit.py", "Exit"),
        ("my bots/new/first", "my bots/new/first.py", "First"),
    ],
)
def test_names_as_people_type_them(name, file, title):
    assert warroom.new_bot(name) == Path(file)
    assert warroom.load_bot(file).__name__ == title


def test_the_printed_command_works(cli):
    said = cli.text("new-bot", "my bots/My", "Bot")
    assert "my_bot.py" in said
    _, *words = shlex.split(said.splitlines()[-1])
    result = cli.json("", *words, "--games", "4")
    assert (result["games"], result["players"][0]["forfeits"]) == (4, 0)


@pytest.mark.parametrize("fortify", ["neighbour", "connected", "none"])
def test_the_starter_plays_under_other_rules(fortify):
    Path("r.toml").write_text(f'based_on = ["risiko-tournament"]\n[game]\nfortify = "{fortify}"')
    bot = warroom.load_bot(warroom.new_bot("first"))
    game = warroom.Game(3, rules="r.toml", seed=1).run(bot, turns=30)
    assert game.faults == ()


def test_the_starter_is_short_and_is_the_one_in_the_manual():
    lines = [line.strip() for line in starter_source().splitlines()]
    assert len([line for line in lines if line and line[0] not in '#"']) <= 16
    manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
    assert starter_source("Mybot") in manual


def test_never_replaces_anything(cli):
    Path("mine.py").write_text("precious")
    Path("folder.py").mkdir()
    for name in ("mine", "mine.py", "folder"):
        assert "already exists" in cli.refusal("new-bot", name)
    assert "Cannot write" in cli.refusal("new-bot mine.py/inside")
    assert Path("mine.py").read_text() == "precious"


@pytest.mark.parametrize("name", ["", " ", ".py", "???", "bots/", "..", "x" * 101, "a\0/b", 5])
def test_refusals_write_nothing(name):
    with pytest.raises(warroom.InputError):
        warroom.new_bot(name)
    assert list(Path().iterdir()) == []
