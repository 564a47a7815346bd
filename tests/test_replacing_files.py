"""Nothing that writes a file loses one that it should not."""

import pytest

import warroom
from warroom.cli.main import run

BOTS = ["greedy", "random", "--seed", "1"]
SAVERS = [
    ["game", *BOTS],
    ["tournament", *BOTS, "--game", "1"],
    ["league", *BOTS, "--seats", "2", "--game", "1"],
]


@pytest.fixture
def in_play(tmp_path):
    path = tmp_path / "ours.jsonl"
    warroom.Game(["greedy", "greedy"], seed=3).run("greedy", turns=2).save(path)
    return path


@pytest.mark.parametrize("command", SAVERS, ids=lambda words: words[0])
def test_a_game_in_play_is_replaced_only_when_asked(command, in_play, capsys):
    before, words = in_play.read_bytes(), [*command, "--save", str(in_play)]
    assert run(words) == 2
    assert "--replace" in capsys.readouterr().err
    assert in_play.read_bytes() == before
    assert run([*words, "--replace"]) == 0
    assert warroom.Game.load(in_play).over
    assert run(words) == 0


def test_only_the_game_that_is_resumed_is_saved_over(in_play, tmp_path):
    other = tmp_path / "other.jsonl"
    other.write_bytes(in_play.read_bytes())
    assert run(["game", "--resume", str(other), "--save", str(in_play)]) == 2
    assert not warroom.Game.load(in_play).over
    assert run(["game", "--resume", str(in_play), "--save", f"{tmp_path}/./ours.jsonl"]) == 0
    assert warroom.Game.load(in_play).over


def test_a_record_that_cannot_be_read_is_kept(in_play):
    in_play.write_text(damaged := in_play.read_text() + '{"move": "dance"}\n')
    assert run([*SAVERS[0], "--save", str(in_play)]) == 2
    assert in_play.read_text() == damaged


@pytest.mark.parametrize(
    "data", [b"My notes", b"\x89PNG\r\n\x1a\n\0", b'{"name": "warroom-map"}', b"\xff\xfe\0"]
)
def test_no_save_replaces_a_file_of_another_kind(tmp_path, data):
    (path := tmp_path / "mine").write_bytes(data)
    assert run([*SAVERS[0], "--save", str(path), "--replace"]) == 2
    game = warroom.Game(2, seed=1)
    for thing in (game, game.position(), game.map):
        with pytest.raises(warroom.InputError, match="exists and is not a saved"):
            thing.save(path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("name", ["odds.png", "odds.SVG"])
def test_a_plot_replaces_only_a_picture(tmp_path, name, capsys):
    pytest.importorskip("matplotlib")
    path = tmp_path / name
    for text in ("My notes on <svg>", "<html><svg/></html>"):
        path.write_text(text)
        assert run(["odds", "5", "3", "--plot", str(path)]) == 2
        assert "not a PNG or SVG picture" in capsys.readouterr().err
        with pytest.raises(warroom.InputError, match="not a PNG or SVG picture"):
            warroom.battle(5, 3).plot(path)
        assert path.read_text() == text
    path.unlink()
    warroom.battle(5, 3).plot(path)
    first = path.read_bytes()
    warroom.battle(9, 3).plot(path)
    assert path.read_bytes() != first
