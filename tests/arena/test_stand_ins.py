import gc
import threading

import psutil
import pytest

from warroom import Game, InputError, load_bot
from warroom.arena.isolation import check_bot, isolated


@pytest.fixture(autouse=True)
def collect(no_process_is_left):
    yield
    gc.collect()


def moves(game):
    return [event.move for event in game.history]


@pytest.mark.parametrize("rules", ["classic", "dutch"])
@pytest.mark.parametrize("name", ["south-america", "misfits.py:SometimesRaises"])
def test_a_stand_in_plays_as_the_bot_itself_does_through_undos(write, name, rules):
    def play(seat):
        game = Game(3, seed=5, rules=rules)
        bots = ["greedy", seat(game), "random"]
        game.run(bots, turns=7)
        for _ in range(25):
            game.undo()
        return game.run([bots[2], bots[1], bots[0]], turns=30)

    there, here = play(lambda game: isolated(name, game, 1)), play(lambda _: load_bot(name)())
    assert (moves(there), there.faults) == (moves(here), here.faults)


@pytest.mark.parametrize(
    ("bot", "reason", "line"),
    [
        ("HoldsTheGil", "took longer than the hang limit of 0.2 s", ""),
        ("SlowToMake", "hang limit", "in __init__"),
        ("Exits", "ended its process with status 0", "os._exit(0)"),
        ("Crashes", "ended its process", "os.abort()"),
        ("Interrupts", "raised KeyboardInterrupt", "raise KeyboardInterrupt"),
        ("Raises", "attack() raised: ZeroDivisionError", "1 / 0"),
        ("Cheats", "attack() was illegal", "(0, 0)"),
        ("Mumbles", "attack()", ""),
        ("Missing", "could not be loaded", ""),
    ],
)
def test_only_the_seat_forfeits(write, bot, reason, line):
    game = Game(2, seed=1)
    game.run([isolated(f"misfits.py:{bot}", game, 0, 0.2), "greedy"])
    [fault] = game.faults
    assert (game.winner, fault.seat) == (1, 0)
    assert reason in fault.reason
    assert line in fault.traceback


def test_the_process_outlives_a_thread_and_ends_with_the_stand_in(write):
    game, bots, before = Game(2, seed=1), [], set(psutil.Process().children())
    thread = threading.Thread(target=lambda: bots.append(isolated("misfits.py:Moody", game, 0)))
    thread.start()
    thread.join()
    [worker] = set(psutil.Process().children()) - before
    assert not game.run([bots.pop(), "greedy"], turns=4).faults
    assert worker.status() != "zombie"
    game = None
    gc.collect()
    assert not worker.is_running()


def test_a_process_that_is_killed_while_idle_is_replaced(write):
    game, before = Game(2, seed=1), set(psutil.Process().children())
    bots = [isolated("misfits.py:Moody", game, 0), "greedy"]
    game.run(bots, turns=2)
    [worker] = set(psutil.Process().children()) - before
    worker.kill()
    assert not game.run(bots, turns=2).faults


def test_checking_a_file_runs_none_of_it_here(write):
    outline = check_bot("misfits.py:Fickle")
    assert (outline.name, outline.decisions, outline.program) == ("Fickle", ["fortify"], "fickle")
    with pytest.raises(InputError, match="exits while it loads, at line 2"):
        check_bot(write("bot.py", "import os\nos._exit(1)"))
