import shlex

import pytest

from warroom import Game, battle, load_position, play_game, tournament
from warroom.odds.sampling import wilson

HAND = "infantry,cavalry,artillery"
FROM = f"--from saved.jsonl --turn 12 --player Ann --hand {HAND}"


@pytest.fixture
def position(write):
    Game(["Ann", "Bob", "Cy"], seed=8).run(["greedy", "turtle", "blob"]).save("saved.jsonl")
    return load_position("saved.jsonl", turn=12, hands={"Ann": HAND})


def test_results_match_games_played_one_by_one(cli, position):
    bots = ["greedy", "random", "greedy"]
    result = tournament(bots, start=position, games=60, seed=1)
    wins = [0] * 3
    for told in result.each_game():
        game = position.game(seed=told["seed"]).run(bots)
        assert (told["seating"], told["winner"]) == ([0, 1, 2], game.winner)
        assert told["turns"] == game.turns
        wins[game.winner] += 1
    assert len({told["seed"] for told in result.each_game()}) == 60
    assert [player[1:5] for player in result.players] == [
        (count, count / 60, *wilson(count, 60)) for count in wins
    ]
    line = f"tournament {' '.join(bots)} {FROM} --games 60 --seed 1 --jobs 2"
    assert cli.json(line) == result.to_dict()
    assert [player["name"] for player in result.to_dict()["players"]] == ["Ann", "Bob", "Cy"]


def test_any_game_repeats_saves_and_replays(cli, position):
    line = f"tournament misfits.py:Moody {FROM} --games 5 --seed 2"
    row = cli.text(line, "--each").splitlines()[4].split(",")
    again = cli.json(line, "--game", 4, "--save", "four.jsonl")
    assert row[1:4] == [str(again["seed"]), position.players[again["winner"]], str(again["turns"])]
    assert cli.json("", *shlex.split(again["command"])[1:]).items() <= again.items()
    assert Game.load("four.jsonl").to_dict().items() <= again.items()
    assert play_game("misfits.py:Moody", start=position, seed=again["seed"]).turns == again["turns"]


def test_a_lost_process_forfeits_in_the_right_turn(position):
    result = tournament(["greedy", "greedy", "misfits.py:Exits"], start=position, games=2, seed=1)
    assert [(fault.player, fault.turn) for fault in result.faults] == [(2, 12)] * 2


def test_the_share_is_the_exact_chance_of_the_one_battle(write):
    """Ann gets 3 armies and attacks to the end. Neutrals hold the rest, and are not in her way."""
    write("board.csv", "Japan,Ann,5\nKamchatka,Bob,6\nPeru,neutral,500\n")
    write(
        "all_in.py",
        """
        from warroom import Bot
        class AllIn(Bot):
            def attack(self, view):
                if view.turn > 1 or view["Japan"].armies == 1:
                    raise ValueError("beaten")
                return "Japan", "Kamchatka"
        """,
    )
    start = load_position("board.csv", to_move="Ann")
    result = tournament(["all_in.py", "greedy"], start=start, games=1000, seed=1)
    assert (result.names, result.unfinished) == (("Ann", "Bob"), 0)
    assert result.players[0].low < battle(8, 6).win < result.players[0].high


@pytest.mark.parametrize("command", ["game", "tournament"])
@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"greedy greedy {FROM}", "3 seats, not 2: Ann, Bob and Cy"),
        ("greedy --from saved.jsonl", "is over"),
        ("greedy greedy --turn 12", "--from"),
    ],
)
def test_refusals(cli, position, command, line, said):
    assert said in cli.refusal(f"{command} {line}")
