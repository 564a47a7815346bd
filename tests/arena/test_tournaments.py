import csv
import io
import json
import os
import shlex
import signal
import statistics
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from warroom import Bot, InputError, load_bot
from warroom.arena.compare import compare
from warroom.arena.tournament import tournament
from warroom.game.game import Game

posix = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def test_results_match_games_played_one_by_one():
    bots = ["greedy", "random", "greedy"]
    result = tournament(bots, games=20, seed=1, rules="turborisk")
    wins, seats, turns = [0] * 3, [0] * 3, []
    for told in result.each_game():
        game = Game(3, seed=told["seed"], rules="turborisk")
        game.run([load_bot(bots[place]) for place in told["seating"]])
        assert (told["winner"], told["turns"]) == (told["seating"][game.winner], game.turns)
        wins[told["winner"]] += 1
        seats[game.winner] += 1
        turns.append(game.turns)
    assert [(p.bot, p.wins, p.share) for p in result.players] == [
        (bot, count, count / 20) for bot, count in zip(bots, wins, strict=True)
    ]
    assert [seat.wins for seat in result.seats] == seats
    assert (result.games, result.turns, result.unfinished) == (20, sum(turns), 0)
    turns.sort()
    median = statistics.median_low(turns)
    assert result.lengths == (sum(turns) / 20, turns[0], turns[0], median, turns[18], turns[19])
    assert "6 deals, each played 3 times" in str(result)
    assert "one played only 2 times" in " ".join(str(result).split())


@pytest.mark.parametrize(
    "bots", ["greedy random greedy", "misfits.py:Moody greedy misfits.py:SometimesRaises"]
)
def test_jobs_change_nothing(cli, write, start, bots):
    line = f"tournament {bots} --games 50 --seed 3"
    alone = cli.json(line)
    assert cli.json(line, "--jobs", 3) == alone
    assert json.loads(start(f"{line} --jobs 2 --json").communicate()[0]) == alone  # may fork
    assert cli.json(line, "--hang-limit", "off")["players"] == alone["players"]
    assert cli.json(line.replace("3", "4"))["turns"] != alone["turns"]


def test_sets_of_strings_have_one_order(cli, write):
    write(
        "bot.py",
        """
        from warroom import Bot
        class Hashes(Bot):
            def attack(self, view):
                raise ValueError(hash("Peru"))
        """,
    )
    line = "tournament bot.py greedy --games 3 --seed 1 --jobs 3"
    assert len({fault["reason"] for fault in cli.json(line)["faults"]}) == 1


def test_any_game_again(cli, write):
    line = "tournament misfits.py:Moody greedy greedy --games 7 --seed 9 --rules turborisk"
    row = list(csv.DictReader(io.StringIO(cli.text(line, "--each"))))[4]
    again = cli.json(line, "--game", 5, "--save", "five.jsonl")
    assert (row["game"], row["seed"], row["turns"]) == (
        "5",
        f"{again['seed']}",
        f"{again['turns']}",
    )
    assert row[f"seat_{again['winner']}"] == row["winner"]
    assert cli.json("", *shlex.split(again["command"])[1:]).items() <= again.items()
    assert Game.load("five.jsonl").to_dict().items() <= again.items()


def test_unfinished_games_are_counted_and_named(cli, write):
    write("short.toml", "version = 1\n[game]\nround_limit = 2")
    line = "tournament greedy random random --games 6 --seed 1 --rules short.toml"
    result = cli.json(line)
    assert (result["unfinished"], result["turns"]) == (6, 36)
    assert result["first_unfinished"] == [1, 2, 3, 4, 5]
    assert "Nobody wins in 6 games" in cli.text(line)


def test_forfeits_are_all_counted_and_a_few_explained(cli, write):
    line = "tournament misfits.py:Raises misfits.py:Cheats misfits.py:Quits greedy --games 12"
    result = cli.json(line, "--seed", 1)
    assert [player["forfeits"] for player in result["players"]] == [12, 12, 12, 0]
    assert result["players"][3]["wins"] == 12
    assert sorted((f["player"], f["game"]) for f in result["faults"]) == [
        (player, game) for player in range(3) for game in (1, 2, 3)
    ]
    text = cli.text(line, "--seed", 1)
    assert text.count("return 1 / 0") == 1
    assert result["faults"][0]["command"] in text


@pytest.mark.parametrize(
    "line",
    [
        "game {} --json",
        "game {} --json --hang-limit off",
        "tournament {} --games 2 --json --jobs 2",
        "tournament {} --games 2 --csv --hang-limit off",
        "compare {} --games 2 --json",
    ],
)
def test_printing_stays_out_of_the_answer(write, start, line):
    out, err = start(line.format("misfits.py:Chatty greedy --seed 1")).communicate()
    assert "hello" not in out
    assert out.startswith(("{", "bot,wins,share,low,high,forfeits"))
    assert "hello\nhello from below" in err


@pytest.mark.parametrize("command", ["game", "tournament --games 4", "compare"])
def test_what_a_bot_writes_reaches_its_file(cli, write, command):
    write(
        "bot.py",
        """
        from warroom import Bot
        diary = open("diary.txt", "a")
        class Writes(Bot):
            def attack(self, view):
                return None
        diary.write("loaded")
        """,
    )
    cli.text(f"{command} bot.py greedy --seed 1")
    assert Path("diary.txt").read_text() == "loaded"


def test_csv_keeps_names_as_text(cli, write):
    write("=sum.py", "from warroom import Bot\nclass Sum(Bot): pass")
    assert "\n'=sum.py," in cli.text("tournament =sum.py random --games 2 --csv")
    assert ",=" not in cli.text("tournament =sum.py random --games 2 --each")


def test_a_script_needs_no_main_guard(write):
    write(
        "script.py",
        """
        from warroom import Bot
        from warroom.arena.tournament import tournament
        class Pacifist(Bot):
            def attack(self, view):
                return None
        for jobs in 1, 2:
            result = tournament([Pacifist, "greedy"], games=4, seed=1, jobs=jobs)
            print(*result.players[0][:2], result.players[0].forfeits, result.replay(2).over)
        """,
    )
    out = subprocess.check_output([sys.executable, "script.py"], text=True)
    assert out == "Pacifist 0 0 True\n" * 2


def test_a_class_from_a_file_travels_as_it_now_is(write):
    write("helper.py", "def word(): return 'mood'")
    write(
        "bot.py",
        """
        import helper
        from warroom import Bot
        class Tuned(Bot):
            level = 1
            def attack(self, view):
                raise ValueError(f"{helper.word()} {self.level}")
        """,
    )
    bot = load_bot("bot.py")
    bot.level = 2
    assert "mood 2" in tournament([bot, "greedy"], games=2, seed=1, jobs=2).faults[0].reason


def test_a_class_that_cannot_travel_plays_here():
    lock = threading.Lock()

    class Locked(Bot):
        def attack(self, view):
            while lock:
                pass

    assert tournament([Locked, "greedy"], games=2, seed=1, hang_limit=0.05).players[0].forfeits == 2
    with pytest.raises(InputError, match="cannot go to another process"):
        tournament([Locked, "greedy"], games=2, jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupted_tournament_is_a_shorter_one(jobs):
    def stop(done, total):
        if done > 10:
            raise KeyboardInterrupt

    cut = tournament(["greedy"] * 3, games=10**8, seed=1, jobs=jobs, progress=stop)
    whole = tournament(["greedy"] * 3, games=cut.games, seed=1)
    assert cut.to_dict() == whole.to_dict() | {"interrupted": True}
    assert "Stopped early" in str(cut)


STUCK_LATER = """
import pathlib
from warroom import Bot
class Later(Bot):
    games = 0
    def __init__(self):
        Later.games += 1
        if Later.games == 30:
            pathlib.Path("stuck").touch()
            sum(range(10**15))
    def fortify(self, view):
        return None
"""


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_command(write, start, until, how):
    if how != "SIGINT" and sys.platform != "linux":
        pytest.skip("only Linux can end an orphan that is stuck in C code")
    write("later.py", STUCK_LATER)
    process = start("tournament later.py greedy --games 1e6 --jobs 2 --hang-limit 600 --json")
    until(lambda: os.path.exists("stuck"))
    workers = psutil.Process(process.pid).children()
    process.send_signal(getattr(signal, how))
    out, err = process.communicate()  # which ends only when the workers have let go of stderr
    assert len(workers) == 2
    until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    if how == "SIGINT":
        assert (process.returncode, err, json.loads(out)["interrupted"]) == (130, "", True)


def test_starting_is_light():
    code = (
        "import sys; from warroom.cli.main import run;"
        "run('tournament greedy random --games 4 --jobs 2'.split());"
        "print({'numpy', 'scipy', 'dask', 'rich', 'cloudpickle'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split()[-1] == b"set()"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("tournament greedy", "2 to 10 bots"),
        ("tournament" + " greedy" * 11, "limit of 10"),
        ("tournament greedy random --games 0", "at least 1"),
        ("tournament greedy random --games 1e9", "limit of 100,000,000"),
        ("tournament greedy random --jobs 0", "at least 1"),
        ("tournament greedy random --jobs 999", "limit of 256"),
        (
            "tournament greedy random --jobs 2 --scheduler 127.0.0.1",
            "--jobs: A scheduler uses every worker",
        ),
        ("tournament greedy random --hang-limit soon", "or off"),
        ("tournament greedy random --game 3", "--seed"),
        ("tournament greedy random --game 0 --seed 1", "at least 1"),
        ("tournament greedy random --save x", "--game K"),
        ("tournament greedy random --each --json", "CSV"),
        ("compare greedy random --margin 0", "The margin must"),
        ("compare greedy random --error 95%", "The error rate must"),
        ("compare greedy random --field" + " greedy" * 9, "limit of 8"),
    ],
)
def test_refusals(cli, line, said):
    assert said in cli.refusal(line)


def test_compare_finds_the_better_bot_in_either_place(cli):
    for line, verdict in (("greedy random", "a"), ("random greedy --field random", "b")):
        result = cli.json(f"compare {line} --seed 1")
        assert (result["better"], result["verdict"]) == ("greedy", verdict)
        assert result["games"] < 200
    assert "greedy is better than random" in cli.text("compare random greedy")


def test_compare_ends_between_equals_whatever_the_jobs(cli):
    line = "compare greedy greedy --field random --margin 25% --seed 1"
    result = cli.json(line)
    assert (result["better"], result["verdict"], result["games"] % 3) == (None, "even", 0)
    assert cli.json(line, "--jobs", 2) == result
    same = cli.json("tournament greedy greedy random --seed 1 --games", result["games"])
    assert same.items() <= result.items()


def test_compare_gives_up_at_its_cap():
    result = compare("greedy", "greedy", games=9, seed=1)
    assert (result.better, result.verdict, result.games) == (None, "undecided", 9)
    assert "Undecided at the limit of 9 games" in str(result)
