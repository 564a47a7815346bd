"""`exec:` bots, as real processes."""

import gc
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from programs import Program

import warroom
from warroom import Game, load_bot, play_game
from warroom.bots.protocol import bench, command, pipes, process
from warroom.errors import InputError

KEY = "sk-0123456789"


@pytest.fixture
def program(tmp_path, monkeypatch, no_process_is_left):
    monkeypatch.chdir(tmp_path)
    yield (made := Program(tmp_path))
    gc.collect()
    bench.clear()
    made.wait_for(lambda: not made.running())


def brief(name="classic", rounds=3):
    rules = warroom.load_rules(name)
    return replace(rules, game=replace(rules.game, round_limit=rounds))


@pytest.mark.parametrize(
    "preset", ["classic", "dutch", "turborisk", "capitals", "missions", "conquer-club,assassin"]
)
def test_null_plays_as_greedy_and_is_asked_once_a_move(program, preset):
    rules = brief(preset, 8)
    game = Game(3, rules=rules, seed=2).run([program(), "greedy", program()])
    assert list(game.history) == list(Game(3, rules=rules, seed=2).run("greedy").history)
    own = [e for e in game.history if e.player != 1 and not isinstance(e.move, warroom.Pass)]
    assert len(program.heard("move")) == len(own)
    assert len({note["pid"] for note in program.heard("start")}) == 2


def test_one_process_plays_many_games(program):
    games = [Game(2, rules=brief(), seed=seed).run([program(), "greedy"]) for seed in range(3)]
    bench.clear()
    told = [note for note in program.heard() if note["ask"] != "move"]
    assert [note["ask"] for note in told] == ["born", *["start", "end"] * 3]
    assert [note["outcome"]["winner"] for note in told[2::2]] == [game.winner for game in games]


def test_a_changed_file_gets_a_new_process(program):
    for stamp in (1, 1, 2):
        os.utime(program.path, (stamp, stamp))
        Game(2, rules=brief(rounds=1), seed=1).run([program(), "greedy"])
    assert len(program.heard("born")) == 2


def test_games_left_unfinished_give_their_processes_back(program):
    for seed in range(20):
        Game(2, seed=seed).run([program(), "greedy"], turns=1)
    gc.collect()
    bench.clear()
    assert len(program.heard("born")) < 16
    assert [note["outcome"] for note in program.heard("end")] == [None] * 20


def test_a_game_that_a_person_ends_has_an_end(program):
    game = Game(2, seed=1).run([program(), None]).run([program(), None])
    while not program.heard("move"):
        game.play(game.view().legal_moves()[0])
        game.run([program(), None])
    game.play(warroom.Forfeit(1, "resigns"))
    bench.clear()
    assert [note["outcome"]["winner"] for note in program.heard("end")] == [0]


@pytest.mark.parametrize("how", ["once", "chats", "last", "learns"])
def test_habits_that_cost_nothing(program, how):
    for seed in range(2):
        assert not Game(2, rules=brief(rounds=1), seed=seed).run([program(how), "greedy"]).faults
    if how == "learns":
        errors = [note.get("error") for note in program.heard("move")]
        assert not any(errors[::3])
        assert all(errors[1::3])
        assert all("Oz" in error for error in errors[2::3])


FAILURES = [
    ("hangs", "hang limit of 0.3 s"),
    ("deaf", "had not read the question"),
    ("babbles", "not asked for"),
    ("dies", "status 3"),
    ("floods", "flooded stdout"),
    ("blanks", "flooded stdout"),
    ("shouts", "flooded stderr"),
    ("nonsense", "3 illegal answers in a row: The answer"),
    ("cheats", "3 illegal answers in a row"),
    ("twice", "not asked for"),
    ("eager", "not asked for"),
    ("closes", "closed its stdout"),
]


@pytest.mark.parametrize(("how", "cause"), FAILURES)
def test_a_failure_forfeits_with_its_cause_and_stderr(program, monkeypatch, how, cause):
    if how == "deaf":
        monkeypatch.setattr(process, "STARTING_SECONDS", 1)
    bot = load_bot(program(how), hang_limit=0.3 if "ang" in how or how == "deaf" else 60)
    game = Game(3, rules=brief(), seed=1).run([bot, "greedy", "greedy"])
    [fault] = game.faults
    assert game.over
    assert cause in fault.reason
    assert "last words" in fault.traceback
    assert "\x1b" not in fault.reason + fault.traceback
    assert not program.running()
    if how == "cheats":
        assert len(program.heard("move")) == 3


@pytest.mark.parametrize(("how", "cause"), [("default", None), ("dies", "status 3")])
def test_the_pipes_that_windows_uses(program, monkeypatch, how, cause):
    monkeypatch.setattr(pipes, "BRIDGED", True)
    game = play_game([program(how), "greedy"], rules=brief(), seed=1)
    assert [cause in fault.reason for fault in game.faults] == [True] * bool(cause)


def test_the_reason_quotes_the_line_that_names_the_error(program):
    program.path.write_text("raise SystemExit('TypeError: boom\\n    at onError (a.js:1)\\nv20')")
    [fault] = play_game([program(), "greedy"]).faults
    assert fault.reason == "ended its process with status 1: TypeError: boom"


def test_a_message_larger_than_a_pipe(program, monkeypatch):
    monkeypatch.setattr(process, "STARTING_SECONDS", 0.1)
    for how, expected in (("default", b"null"), ("deaf", None)):
        bot = process.BotProcess(command.read_command(program(how)))
        question = b'{"ask": "move", "text": "%s"}\n' % (b"x" * 1_000_000)
        try:
            answer = bot.ask(question, 60 if expected else 0.1)
        except process.ProcessError:
            answer = None
        bot.stop()
        assert answer == expected


def test_the_limit_is_the_callers(program):
    for limit, forfeits in ((0.1, 1), (60, 0), (None, 0)):
        bots = [program("slow"), "greedy"]
        result = warroom.tournament(bots, games=1, seed=1, rules=brief(rounds=1), hang_limit=limit)
        assert len(result.faults) == forfeits
        assert not program.running()


def test_tournaments_leagues_comparisons_and_checks(program):
    def games(bot, **more):
        bots = [bot, "random", "greedy"]
        return list(warroom.tournament(bots, games=6, seed=1, rules=brief(), **more).each_game())

    assert games(program()) == games("greedy")
    assert len(program.heard("born")) == 1
    assert len(program.heard("start")) == len(program.heard("end")) == 6
    assert games(load_bot(program()), jobs=2) == games("greedy")
    league = warroom.league([program(), program("dies"), "random"], games=2, seats=3, rules=brief())
    assert [fault.player for fault in league.faults] == [1, 1]
    assert warroom.compare(program(), "random", games=2, rules=brief()).tournament.games == 2
    check = warroom.check_bots([program(), program("dies"), f"exec:nowhere {KEY}"], rules=brief())
    assert [bot.ok for bot in check.bots] == [True, False, False]
    assert KEY not in str(check)
    assert not program.running()


def test_as_an_opponent_in_learning(program):
    pytest.importorskip("gymnasium")
    from warroom.rl.one_seat import OneSeatEnv

    env, plain = (OneSeatEnv(opponents=[bot] * 2, seat=2) for bot in (program(), "greedy"))
    for seed in range(2):
        env.reset(seed=seed)
        plain.reset(seed=seed)
        assert list(env.game.history) == list(plain.game.history)
    assert program.heard("move")


def test_records_and_reports_hold_no_argument(program, cli):
    bot = f"{program('dies')} --key={KEY} {KEY}x"
    game = play_game([bot, "greedy"], save="game.jsonl")
    result = warroom.tournament([bot, "greedy"], games=1)
    assert program.heard("born")[0]["words"] == [f"--key={KEY}", f"{KEY}x"]
    assert game.players[0] == game.notes["bots"][0] == "my bot.py [exec]"
    assert str(program.path.parent) not in game.record()
    assert KEY not in f"{game.record()} {game.faults} {result} {result.to_dict()}"


def test_a_saved_game_starts_nothing(program):
    game = Game([program(), "greedy"], seed=1)
    game.notes["bots"] = [program(), "greedy"]
    game.save("game.jsonl")
    with pytest.raises(InputError, match="not a built-in bot"):
        play_game(resume="game.jsonl")
    assert play_game(["greedy"], resume="game.jsonl").over
    assert not program.heard()


def test_no_shell_reads_the_command(program):
    play_game([program("dies") + """ $HOME '*' "a 'b" ; > out #x `id`""", "greedy"])
    assert program.heard("born")[0]["words"] == [
        "$HOME",
        "*",
        "a 'b",
        ";",
        ">",
        "out",
        "#x",
        "`id`",
    ]
    typed = r'"C:\Program Files\node.exe" .\bots\new.js --say="a b" \\host\share'
    words = [r"C:\Program Files\node.exe", r".\bots\new.js", "--say=a b", r"\\host\share"]
    assert command.split_words(typed, windows=True) == words


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("exec:", "Give a command"),
        (f"exec:nowhere {KEY}", "no program 'nowhere'"),
        (f"exec:KEY={KEY} node", "cannot set KEY"),
        (f"exec:node '{KEY}", "inside quotes"),
        ("exec:'my bot.py'", "Put what runs it first"),
        ("exec:node bot.js ...", "Put the command's arguments"),
        ("bot.js", "exec:node bot.js"),
        ("exec:a\0", "null character"),
        pytest.param("exec:" + "x" * 8000, "limit of 8,000", id="long"),
    ],
)
def test_a_bad_command_is_refused_before_any_game(program, text, said):
    with pytest.raises(InputError, match=said) as refusal:
        warroom.tournament([program(), text])
    assert KEY not in str(refusal.value)
    assert not program.heard()


def test_a_browser_refuses(program, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(InputError, match="browser cannot"):
        patch.setattr(sys, "platform", "emscripten")
        load_bot(program())


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.parametrize(
    "call", ["Game(2).run(load_bot(bot, hang_limit=None))", "tournament([bot] * 2, hang_limit=99)"]
)
def test_nothing_outlives_warroom(program, call, stop):
    code = f"from warroom import Game, load_bot, tournament; bot = {program('breeds')!r}; {call}"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as parent:
        try:
            program.wait_for(lambda: program.heard("hanging"))
            assert len(program.running()) == 3
            parent.send_signal(getattr(signal, stop))
            parent.wait(60)
        finally:
            parent.kill()
    program.wait_for(lambda: not program.running())


def test_nothing_outlives_a_worker_that_another_bot_hangs(program, write):
    bots = [program(), "misfits.py:Sleeps"]
    result = warroom.tournament(bots, games=1, seed=1, rules=brief(), hang_limit=1)
    assert [fault.player for fault in result.faults] == [1]
    assert len(program.heard("born")) == 2
    program.wait_for(lambda: not program.running())
