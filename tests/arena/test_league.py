import csv
import io
import os
import shlex
import signal
from functools import partial

import pytest

import warroom
from warroom import Bot, InputError, LimitError

CROWD = "greedy random turtle bully horde"
PLAIN = "from warroom import Bot\nclass Plain(Bot):\n    pass\n"


def test_the_counts_are_those_of_the_games_played_singly():
    result = warroom.league(CROWD.split(), games=10, seats=3, seed=1)
    played = []
    for game in result.each_game():
        table = [result.names[place] for place in game["seating"]]
        alone = warroom.play_game(table, seed=game["seed"])
        assert alone.to_dict() == result.replay(game["game"]).to_dict()
        played.append((table, table[alone.winner]))
    for player in result.players:
        assert player.games == sum(player.bot in table for table, _ in played) == 6
        assert player.wins == sum(player.bot == winner for _, winner in played)
    pairs = result.to_dict()["head_to_head"]
    assert sum(pair["games"] for pair in pairs) == 30
    for pair in pairs:
        bot, other = pair["bot"], pair["other"]
        shared = [winner for table, winner in played if {bot, other} <= {*table}]
        expected = (bot, other, len(shared), shared.count(bot), shared.count(other))
        assert result.head_to_head(bot, other) == tuple(pair.values()) == expected
    with pytest.raises(InputError, match="Did you mean 'greedy'"):
        result.head_to_head("greedi", "random")


def test_fewer_bots_than_seats_all_play(cli):
    answer = cli.json("league random greedy random --games 30 --seed 1")
    best, *others = answer["players"]
    assert answer["seats"] == 3
    assert list(best) == ["bot", "games", "wins", "rating", "low", "high", "forfeits"]
    assert (best["bot"], best["games"]) == ("greedy", 30)
    assert all(best["low"] > other["high"] for other in others)
    assert {other["bot"] for other in others} == {"random #1", "random #2"}


def test_jobs_change_nothing_and_each_forfeit_repeats(cli, write):
    line = "league greedy random greedy misfits.py:Raises misfits.py:Exits --seats 3 --seed 2"
    answer = cli.json(line, "--games", 5)
    assert answer == cli.json(line, "--games", 5, "--jobs", 2)
    forfeits = {player["bot"]: player["forfeits"] for player in answer["players"]}
    assert forfeits.pop("misfits.py:Raises") == forfeits.pop("misfits.py:Exits") == 3
    assert not any(forfeits.values())
    fault = next(fault for fault in answer["faults"] if fault["bot"] == "misfits.py:Raises")
    assert fault["traceback"].strip() in cli.text(*shlex.split(fault["command"])[1:])
    assert cli.json(line, "--game", fault["game"])["command"] == fault["command"]


def test_hundreds_of_bots_keep_their_own_results():
    class Fails(Bot):
        def attack(self, view):
            raise ValueError

    bots = ["random"] * 498 + [Fails, "greedy"]
    result = warroom.league(bots, games=500, seats=2, seed=1, hang_limit=None)
    rows = {player.bot: player for player in result.players}
    assert len(rows) == 500
    assert [name for name, row in rows.items() if row.forfeits] == ["Fails"]
    assert (rows["Fails"].forfeits, rows["Fails"].wins, rows["greedy"].wins) == (2, 0, 2)


def test_a_folder_stands_for_the_bots_in_it_that_load(cli, write):
    for name in ("b.PY", "A one.py", ".hidden.py", "deeper/c.py", "notes.txt"):
        write(f"club/{name}", PLAIN)
    write("club/aborts.py", "import os; os._exit(1)")
    write("club/broken.py", "def")
    write("club/helper.py", "WORD = 1")
    write("other/b.PY", PLAIN)
    result = warroom.league(["club", "other/b.PY", "greedy"], games=2, seed=1, jobs=2)
    names = [name.replace("\\", "/") for name in result.names]
    assert names == ["A one.py", "club/b.PY", "other/b.PY", "greedy"]
    causes = ["exits while it loads", "syntax error at line 1", "has no bot class"]
    for left, cause in zip(result.to_dict()["left_out"], causes, strict=True):
        assert cause in left["problem"] and cause in " ".join(str(result).split())
    ran = cli("league club --games 1 --csv")
    assert (ran.out.count("\n"), ran.err.count("Left out")) == (3, 3)
    assert "syntax error" in cli.refusal("league other club/broken.py")


def test_unfinished_games_rate_nobody():
    class Waits(Bot):
        def __init__(self, name):
            self.name = name

        def attack(self, view):
            return None

    bots = [partial(Waits, "a"), partial(Waits, "b")]
    result = warroom.league(bots, games=2, hang_limit=None)
    assert result.unfinished == 2
    assert [(p.games, p.wins, p.rating) for p in result.players] == [(2, 0, 1500)] * 2
    assert str(result).startswith("Nobody wins")


def test_ctrl_c_gives_the_league_so_far():
    def stop(done, games):
        if done > 3:
            raise KeyboardInterrupt

    stopped = warroom.league(CROWD.split(), seats=3, seed=1, progress=stop)
    shorter = warroom.league(CROWD.split(), seats=3, seed=1, games=stopped.games)
    assert stopped.interrupted and stopped.players == shorter.players
    assert "Stopped early" in str(stopped)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal for one process")
def test_ctrl_c_does_not_wait_for_a_file_that_hangs(write, start, until):
    write("club/a.py", "open('stuck', 'w').close()\nwhile True: pass")
    write("club/b.py", PLAIN)
    process = start("league club greedy --hang-limit off")
    until(lambda: os.path.exists("stuck"))
    process.send_signal(signal.SIGINT)
    assert (*process.communicate(timeout=60), process.returncode) == ("", "", 130)


def test_csv_and_plots(cli, write, tmp_path):
    from matplotlib.figure import Figure

    line = f"league {CROWD} --games 5 --seats 3 --seed 1"
    result = warroom.league(CROWD.split(), games=5, seats=3, seed=1)
    _, *rows = csv.reader(io.StringIO(cli.text(line, "--csv", "--plot", "league.svg")))
    assert rows == [[*map(str, player), "1"] for player in result.players]
    assert "<svg" in (tmp_path / "league.svg").read_text("utf-8")
    assert [row.count(",") for row in cli.text(line, "--each").splitlines()] == [7] * 6
    axes = Figure().subplots()
    assert result.plot(ax=axes) is axes.figure
    assert [label.get_text() for label in axes.get_yticklabels()] == [row[0] for row in rows]
    drawn = [tuple(segment[:, 0]) for segment in axes.collections[0].get_segments()]
    assert drawn == [(player.low, player.high) for player in result.players]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "at least 2 bots, not 0"),
        ("greedy", "at least 2 bots, not 1"),
        ("greedy empty", "has no .py or .trp file"),
        ("greedy bad", "1 file did not load"),
        ("greedy random --seats 1", "--seats: "),
        ("greedy random --seats 11", "limit of 10"),
        ("greedy random --games 1e7", "limit of 1,000,000"),
        ("greedy random --plot x.gif", "--plot: "),
        ("greedy random --game 1", "--seed"),
    ],
)
def test_refusals(cli, write, words, said):
    write("empty/notes.txt", "")
    write("bad/broken.py", "def")
    assert said in cli.refusal(f"league {words}")


def test_too_many_bots():
    with pytest.raises(LimitError, match="limit of 1,000 in one league"):
        warroom.league(["greedy"] * 1001)


SCRIPT = """
procedure Assignment(var T: integer);
begin T := 1; while TOwner(T) <> 0 do T := T + 1; end;
procedure Placement(var T: integer);
begin T := 1; while not TIsMine(T) do T := T + 1; end;
procedure Attack(var A, B: integer); begin A := 1 div A; end;
procedure Occupation(A, B: integer; var N: integer); begin end;
procedure Fortification(var A, B, N: integer); begin end;
begin end.
"""


def test_scripts_play_from_a_folder_and_their_slips_are_shown(write):
    write("players/Slips +.TRP", SCRIPT)
    write("players/unsound.trp", SCRIPT.replace("1 div A", "0.5"))
    result = warroom.league(["greedy", "players"], games=2, seed=1)
    assert result.names == ("greedy", "Slips +.TRP")
    assert "unsound.trp, line 6" in str(result.left_out)
    assert [(slip.player, slip.line) for slip in result.slips] == [(1, 6)]
    assert result.slips[0].cause in str(result)
