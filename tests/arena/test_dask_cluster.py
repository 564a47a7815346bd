"""On a cluster that these tests start on 127.0.0.1, in a folder where no bot's file is."""

import socket
import sys
from functools import partial

import psutil
import pytest
from programs import Program
from trp import script

import warroom
from warroom import Bot
from warroom.arena import cluster
from warroom.arena.tournament import tournament

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("elsewhere"))
        started = distributed.LocalCluster(
            host="127.0.0.1",
            n_workers=1,
            threads_per_worker=2,
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        )
    with started:
        yield started


@pytest.fixture
def address(local):
    yield local.scheduler_address
    assert psutil.Process(local.workers[0].pid).children() == []


def test_results_are_those_of_one_machine(cli, write, address):
    bots = "greedy misfits.py:SometimesRaises misfits.py:SometimesExits"
    league = f"league {bots} random --seats 3 --games 8"
    for line in (f"tournament {bots} --games 14", "compare greedy random", league):
        assert cli.json(line, "--seed", 1, "--scheduler", address) == cli.json(line, "--seed", 1)


def test_a_command_runs_on_the_workers(tmp_path, address):
    program = Program(tmp_path)
    there = tournament([program(), "random"], games=4, seed=1, scheduler=address)
    here = tournament(["greedy", "random"], games=4, seed=1)
    assert list(there.each_game()) == list(here.each_game())
    assert len(program.heard("end")) == 4
    assert not program.running()


def test_parameters_go_with_a_shipped_file(write, address):
    write(
        "says.py",
        """
        from warroom import Bot
        class Says(Bot):
            def __init__(self, word):
                self.word = word
            def attack(self, view):
                raise ValueError(self.word)
        """,
    )
    bots = ["says.py(word='sent')", "marshal(effort=0)"]
    result = tournament(bots, games=2, seed=1, scheduler=address)
    assert {fault.reason.split(": ")[-1] for fault in result.faults} == {"sent"}
    assert result.names == tuple(bots)


def test_files_and_their_imports_are_shipped(write, address, monkeypatch, tmp_path):
    for folder in ("old", "new"):
        write(f"{folder}/tools/__init__.py", "from .words import WORD")
        write(f"{folder}/tools/words.py", "from helper import WORD")
        write(f"{folder}/helper.py", f"WORD = '{folder} é'", "utf-16")
        write(
            f"{folder}/bot.py",
            """
            from warroom import Bot
            class Tells(Bot):
                def attack(self, view):
                    import tools
                    raise ValueError(tools.WORD)
            """,
        )
    connect = cluster._connect

    def hide_the_files(address):
        for folder in ("old", "new"):
            (tmp_path / folder).rename(tmp_path / f"hidden-{folder}")
        return connect(address)

    monkeypatch.setattr(cluster, "_connect", hide_the_files)
    bots = ["old/bot.py", tmp_path / "new/bot.py", "greedy"]
    faults = sorted(tournament(bots, games=1, seed=1, scheduler=address).faults)
    assert [fault.reason.split(": ")[-1] for fault in faults] == ["old é", "new é"]
    assert str(tmp_path / "old" / "bot.py") in faults[0].traceback


def test_a_class_that_hangs_in_c_costs_only_its_games(address):
    class Stuck(Bot):
        def attack(self, view):
            sum(range(10**15))

    result = tournament([Stuck, "greedy"], games=2, seed=1, scheduler=address, hang_limit=0.2)
    assert (result.players[0].forfeits, result.players[1].wins) == (2, 2)


def test_an_interruption_stops_the_cluster_playing(write, address):
    def stop(done, total):
        raise KeyboardInterrupt

    bots = ["misfits.py:Moody", "greedy"]
    assert tournament(bots, games=10**6, scheduler=address, progress=stop).interrupted


def test_refusals(cli, write, address, monkeypatch):
    write("broken.py", "def f(:")
    line = "tournament greedy broken.py --scheduler"
    assert "syntax error at line 1" in cli.refusal(line, address)
    monkeypatch.setattr(warroom, "__version__", "0.0.0")
    assert "Install Warroom" in cli.refusal(line, address)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No Dask scheduler" in cli.refusal(line, f"127.0.0.1:{deaf.getsockname()[1]}")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert '".[dask]"' in cli.refusal(line, address)


def test_from_a_position_with_a_tuned_bot(address):
    class Tuned(Bot):
        def __init__(self, least):
            self.least = least

        def attack(self, view):
            return next((pair for pair in view.attacks if view.odds(*pair) > self.least), None)

    start = warroom.Game(2, seed=1).run("greedy", turns=4).position()
    terms = {"bots": [Tuned(0.6), partial(Tuned, 0.8)], "start": start, "games": 12, "seed": 1}
    assert tournament(**terms, scheduler=address).to_dict() == tournament(**terms).to_dict()


@pytest.fixture
def small(local):
    """A cluster for one test, which may replace its worker or take it away.

    `local` comes first, so that the helper process that all clusters share is no leak of this test.
    """
    dashboards = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "n_workers": 1, "threads_per_worker": 1, **dashboards}
    with distributed.LocalCluster(**options) as started:
        yield started


def test_a_large_bot_outlasts_the_only_worker(write, small):
    write("big.py", f"from warroom import Bot\nBOOK = {'x' * 200_000!r}\nclass Big(Bot): pass")
    restarts = []

    def restart(done, total):
        if not restarts:
            restarts.append(small.sync(small.workers[0].restart))

    terms = {"bots": ["big.py", "greedy"], "games": 400, "seed": 1}
    result = tournament(**terms, scheduler=small.scheduler_address, progress=restart)
    assert restarts
    assert result.to_dict() == tournament(**terms).to_dict()


def test_losing_every_worker_is_announced_and_ends_the_wait(small, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 3)
    terms = {"games": 10**8, "scheduler": small.scheduler_address}
    result = tournament(["greedy"] * 2, **terms, progress=lambda *_: small.scale(0))
    assert result.interrupted and result.games
    assert "has no workers. Waiting" in caplog.text
    assert "has had no workers for 3 seconds" in caplog.text


def test_scripts_are_shipped_and_their_slips_come_back(write, address):
    knows = "if PProgram(PMe) = 'my bot+.trp' then FromT := 99; { é }"
    bots = [write("My Bot+.trp", script(fortification=knows), "latin-1"), "greedy"]
    result = tournament(bots, games=4, seed=1, scheduler=address)
    assert result.slips and result.to_dict() == tournament(bots, games=4, seed=1).to_dict()
