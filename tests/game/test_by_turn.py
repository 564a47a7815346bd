import io
import json

import pandas as pd
import pytest

import warroom
from warroom import Game

KEYS = ["turn", "player", "territories", "armies", "income", "cards"]


def counted_by_hand(game):
    """The rows, from a game that is played again through its record, one move at a time."""
    again, rows = game.at(0), {}
    for line in game.record().splitlines()[1:]:
        turn = again.turns
        again.play(json.loads(line))
        position = again.position()
        for ended in {turn, again.turns} - {0}:
            for seat, name in enumerate(position.labels):
                own = [
                    n for n, o in zip(position.armies, position.owners, strict=True) if o == seat
                ]
                income = position.income(seat) if own else 0
                row = ended, name, len(own), sum(own), income, position.cards[seat]
                rows[ended, seat] = dict(zip(KEYS, row, strict=True))
    return [rows[key] for key in sorted(rows)]


@pytest.mark.parametrize("rules", ["classic", "turborisk", "dutch", "fog", "doubles", "capitals"])
@pytest.mark.parametrize("turns", [7, None])
def test_the_rows_are_those_of_a_replay(rules, turns):
    game = Game(4, rules=rules, seed=5).run("greedy", turns)
    before, rows = game.position(), game.by_turn()
    assert rows == counted_by_hand(game)
    assert len(rows) == 4 * game.turns
    assert game.position() == before


def test_a_game_from_a_position_begins_at_its_turn_and_set_up_has_no_rows():
    assert Game(3, rules="turborisk", seed=1).by_turn() == []
    later = Game(3, seed=1).run("greedy", 5).position().game(seed=2).run("greedy", 3)
    assert later.by_turn() == counted_by_hand(later)
    assert [row["turn"] for row in later.by_turn()[::3]] == [6, 7, 8, 9]


def test_real_dice_and_a_forfeit():
    board = {"Siam": ("Ann", 9), "India": ("Bob", 3), "China": ("Bob", 2), "Peru": ("Cy", 4)}
    game = warroom.load_position(board).game("Ann", 0, dice="real")
    game.play("attack India from Siam", lost=2, killed=3)
    game.play("move in all")
    game.play("end turn")
    game.play(warroom.Forfeit(2, "left"))
    assert [tuple(row.values()) for row in game.by_turn()] == [
        (1, "Ann", 2, 7, 3, 1),
        (1, "Bob", 1, 2, 3, 0),
        (1, "Cy", 1, 4, 3, 0),
        (2, "Ann", 2, 7, 3, 1),
        (2, "Bob", 1, 2, 3, 0),
        (2, "Cy", 0, 0, 0, 0),
    ]


def test_pandas_takes_the_rows_and_the_csv_as_they_are(cli, tmp_path):
    game = Game(["Zoë, Jr", "greedy", "greedy"], seed=1).run("greedy")
    game.save(tmp_path / "game.jsonl")
    frame = pd.DataFrame(game.by_turn())
    assert list(frame.columns) == KEYS
    assert frame.equals(
        pd.read_csv(io.StringIO(cli("replay --csv", str(tmp_path / "game.jsonl")).out))
    )
    land = frame.pivot(index="turn", columns="player", values="territories")
    assert land.shape == (game.turns, 3)
    assert sorted(land.iloc[-1]) == [0, 0, 42]


def test_the_csv_keeps_names_as_text_and_the_fog_in_place(cli, tmp_path):
    file = str(tmp_path / "game.jsonl")
    Game(["=1+1", "Bob", "Cy"], seed=1).run("greedy", 4).save(file)
    assert cli("replay --csv", file).out.splitlines()[1].startswith("1,'=1+1,")
    assert len(cli("replay --csv --turn 2", file).out.splitlines()) == 1 + 2 * 3
    assert cli("replay --csv --json", file).status == 2
    Game(3, rules="turborisk", seed=1).save(file)
    assert cli("replay --csv", file).out == ",".join(KEYS) + "\n"
    Game(3, rules="fog", seed=1).run("greedy", 4).save(file)
    refused = cli("replay --csv", file)
    assert (refused.status, refused.out) == (2, "")
    assert "fog" in refused.err
