import json
from pathlib import Path

import pytest
from tables import ring, rules_with, snapshot

import warroom
from warroom import Bot, Game, InputError

SAMPLES = sorted((Path(__file__).parent / "saved").glob("*.jsonl"))


@pytest.fixture
def saved(tmp_path):
    game = Game(["Zoë", "b", "c"], seed=2)
    game.save(tmp_path / "game.jsonl")
    return game.run(Bot, turns=12), tmp_path / "game.jsonl"


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_released_records_still_open(cli, path):
    """Never change these files: they stand for what users have stored."""
    expected = json.loads(path.with_suffix(".json").read_text())
    found = cli.json("replay", path)
    assert {key: found[key] for key in expected} == expected


def test_the_samples_hold_every_kind_of_move():
    lines = [line for path in SAMPLES for line in path.read_text().splitlines()[1:]]
    assert len({json.loads(line)["move"] for line in lines}) == 9


@pytest.mark.parametrize("rules", ["classic", rules_with("turborisk,dutch", fortify="connected")])
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_game_resumed_anywhere_goes_on_as_it_would_have(tmp_path, rules, bot):
    bot, path = warroom.load_bot(bot), tmp_path / "game.jsonl"
    whole = Game(3, rules=rules, map=ring(14), seed=3).run(bot, turns=30)
    whole.save(path)
    lines = path.read_text().splitlines(keepends=True)
    for kept in range(1, len(lines), len(lines) // 9):
        path.write_text("".join(lines[:kept]))
        game = Game.load(path)
        game.save(path)
        game.run(bot, turns=31 - max(game.turns, 1))
        assert path.read_text() == "".join(lines)
        assert snapshot(game) == snapshot(whole)


def test_a_crash_in_mid_line_loses_one_move(saved):
    game, path = saved
    path.write_bytes(path.read_bytes()[:-9])
    resumed = Game.load(path)
    assert resumed.history == game.history[:-1]
    resumed.save(path)
    resumed.run(Bot, turns=2)
    assert snapshot(Game.load(path)) == snapshot(resumed)


@pytest.mark.parametrize(("encoding", "end"), [("utf-16", "\r\n"), ("utf-8-sig", "\n\n")])
def test_a_record_resaved_by_an_editor(saved, encoding, end):
    game, path = saved
    path.write_bytes(path.read_text().rstrip().replace("\n", end).encode(encoding))
    loaded = Game.load(path)
    assert (snapshot(loaded), loaded.players[0]) == (snapshot(game), "Zoë")


@pytest.mark.parametrize(
    ("find", "change", "cause"),
    [
        ("format", {"version": 4}, "Upgrade Warroom"),
        ("format", {"format": "other"}, "not a saved game"),
        ("format", {"players": ["a"]}, "2 to 10"),
        ("format", {"players": [1, 2, 3]}, "must be text"),
        ("format", {"deal": []}, "deal"),
        ("format", {"rules": {"based_on": ["x.toml"], "game": {"cards": 1}}}, "cards must be"),
        ("format", {"map": None}, "lacks its map"),
        ("rolls", {"rolls": [[0, 9]]}, '"rolls"'),
        ("rolls", {"player": 9}, '"player"'),
        ("rolls", {"target": "Atlantis"}, "Atlantis"),
        ("rolls", {"move": "atack"}, "Did you mean 'attack'"),
        ("rolls", {"move": "occupy"}, "lacks its armies"),
        ("drew", {"drew": None}, '"drew"'),
        ("armies", {"armies": 999}, "999"),
        ("armies", {"armies": [1]}, "whole number"),
        ("cards", {"cards": [{"kind": []}, {}, 3]}, "not a card"),
    ],
)
def test_a_changed_record_is_refused_at_its_line(cli, saved, find, change, cause):
    _, path = saved
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    place = next(place for place, line in enumerate(lines) if find in line)
    lines[place] |= change
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    message = cli.refusal("replay", path)
    assert f"line {place + 1}:" in message
    assert cause in message


@pytest.mark.parametrize("text", ["", "hello", "[1]\n", "[" * 100_000 + "\n"], ids=len)
def test_other_files_are_not_games(cli, tmp_path, text):
    (tmp_path / "x").write_text(text)
    assert "not a saved game" in cli.refusal("replay", tmp_path / "x")


def test_saving_spares_other_files(saved, tmp_path):
    game, _ = saved
    (tmp_path / "bot.py").write_text("mine")
    for name in ("bot.py", ".", "no/folder"):
        with pytest.raises(InputError):
            game.save(tmp_path / name)
    assert (tmp_path / "bot.py").read_text() == "mine"


def test_the_log_tells_each_turn(cli, saved):
    text = cli.text("replay --log", saved[1])
    assert "Turn 1, Zoë (seat 0): placed" in text
    assert text.count("\nTurn ") == 11
