import copy
import json
import os
import pickle
import random
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
from tables import table

import warroom
from warroom import Attack, Bot, Card, EndTurn, Game, IllegalMoveError, InputError, Place, Trade

RULES = ["classic", "turborisk", "dutch", "risiko-tournament"]


def lived_through(rules, seed=3):
    """A game, and its position before the first move and after each."""
    game = Game(3, rules=rules, seed=seed)
    positions = [game.position()]
    game.run(["greedy", "random", "greedy"], 40, until=lambda _: positions.append(game.position()))
    return game, positions


@pytest.mark.parametrize("rules", RULES)
def test_at_and_undo_give_back_every_position_with_the_same_dice_to_come(rules):
    game, positions = lived_through(rules)
    events = list(game.history)
    assert len(events) == len(positions) - 1 > 150
    for moves in random.Random(1).sample(range(len(events)), 40):
        then = game.at(moves)
        assert (then.position(), then.history) == (positions[moves], events[:moves])
        then.play(events[moves].move)
        assert then.history[-1] == events[moves]
    assert game.history == events
    for moves in reversed(range(len(events))):
        assert game.undo() == events[moves]
        assert game.position() == positions[moves]
    with pytest.raises(InputError, match="no move"):
        game.undo()
    assert game.run(["greedy", "random", "greedy"], 40).history == events


def test_history_indexes_like_a_list_and_never_changes():
    game = Game(3, seed=1).run(Bot, 30)
    history, events, rng = game.history, [*reversed([*reversed(game.history)])], random.Random(2)
    game.undo()
    game.run(Bot)
    assert [history[n] for n in range(-len(events), len(events))] == events * 2
    for _ in range(200):
        ends = [rng.choice([None, rng.randint(-400, 400)]) for _ in range(2)]
        part = slice(*ends, rng.choice([None, -1, 2, -7]))
        assert list(history[part]) == events[part]
    with pytest.raises(IndexError):
        history[len(events)]
    assert pickle.loads(pickle.dumps(history)) == history


def test_going_back_takes_few_steps_however_long_the_game():
    game = Game(6, seed=1).run("random")
    assert len(game.history) > 5000
    lines = []

    def count(frame, *_):
        if frame.f_code.co_filename.endswith("history.py"):
            lines.append(None)
            return count
        return None

    for back in (lambda: game.at(31), lambda: game.at(turn=9), game.undo):
        lines.clear()
        tracer = sys.gettrace()
        sys.settrace(count)
        try:
            back()
        finally:
            sys.settrace(tracer)
        assert 0 < len(lines) < 400


def test_at_a_turn():
    game = Game(3, seed=5).run(Bot, 15)
    for turn in range(game.turns + 1):
        assert len(game.at(turn=turn).history) == sum(e.turn < turn for e in game.history)
    assert game.at(turn=12).view().phase == "reinforce"
    with pytest.raises(InputError, match="from 0 to 16") as caught:
        game.at(turn=17)
    assert caught.value.argument == "turn"


def test_the_saved_file_follows_undo(tmp_path):
    game = Game(3, seed=2)
    game.save(tmp_path / "g.jsonl")
    game.run(Bot, 6)
    for _ in range(9):
        game.undo()
    game.at(3).run(Bot)
    game.run("random", 2)
    assert (tmp_path / "g.jsonl").read_text() == game.record()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    game = Game(3, seed=2).run(Bot, 3)
    game.save(tmp_path / "g.jsonl")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for save in (game.at(1).save, game.position().save):
        for name in ("g.jsonl", "other"):
            with pytest.raises(InputError, match=r"No space|not a saved position"):
                save(tmp_path / name)
    assert os.listdir(tmp_path) == ["g.jsonl"]
    assert Game.load(tmp_path / "g.jsonl").history == game.history


def test_a_sampled_game_has_a_history_of_its_own():
    view = Game(3, seed=5).run(Bot, 12).view()
    lazy, eager = view.sample(7), view.sample(7)
    start = eager.position()
    assert not eager.history
    for game in (lazy, eager):
        game.play(game.view().legal_moves()[-1])
        game.run("random", 3).run(Tuned, 3).run(Bot, 3)
    assert lazy.history == eager.history
    assert lazy.position() == eager.position()
    assert lazy.at(0).position() == start


def test_events_name_the_battle_and_the_defender():
    game = table({"Siam": (0, 30), "India": (2, 1)})
    game.play(Attack("siam", "india"))
    event = game.history[-1]
    assert (event.battle, event.defender, event.took) == (("Siam", "India"), 2, "India")
    assert event.eliminated == 2


def test_outcome():
    game = Game(3, seed=1)
    assert (game.outcome, game.to_dict()["reason"]) == (None, None)
    assert game.run(Bot).outcome == (game.winner, "conquest")
    game.undo()
    assert game.outcome is None
    short = Game(3, seed=1, rules={"game": {"round_limit": 2}}).run(Bot)
    assert (short.outcome, short.to_dict()["reason"]) == ((None, "round-limit"), "round-limit")


def test_moves_are_plain_values():
    view = Game(3, seed=1).run(Bot, 9).view()
    move = Attack(view["Siam"], view["India"], 3)
    assert move.source.armies == view["Siam"].armies
    assert {move, Attack("Siam", "India", 3), pickle.loads(pickle.dumps(move))} == {move}
    assert move != Attack("Siam", "India") != warroom.Fortify("Siam", "India")
    assert Trade([Card("wild")] * 3) == Trade((Card("wild"),) * 3)
    assert copy.deepcopy(view.legal_moves()) == view.legal_moves()


class Tuned(Bot):
    def __init__(self, spot=0):
        self.spot = spot

    def place(self, view):
        return view.mine[self.spot]


def test_run_takes_names_instances_and_partials_and_views_give_names():
    one = Game(["Ann", "Bob"], seed=1).run([partial(Tuned, spot=-1), "greedy"], 9)
    assert one.history == Game(2, seed=1).run([Tuned(-1), Bot], 9).history
    assert one.history != Game(2, seed=1).run([Tuned, Bot], 9).history
    assert [player.name for player in one.view().sample().view().players] == ["Ann", "Bob"]
    with pytest.raises(InputError, match="Unknown bot"):
        one.run("gredy")


class Nasty:
    def __repr__(self):
        raise SystemExit

    def __index__(self):
        raise ValueError("no number")

    def __bool__(self):
        raise ValueError("no truth")


@pytest.mark.parametrize(
    "answer",
    [
        Nasty(),
        (Nasty(), Nasty()),
        Attack("Siam", "India", Nasty()),
        Attack("Siam", "India", once=Nasty()),
    ],
    ids=range(4),
)
def test_an_answer_that_cannot_be_read_forfeits_and_names_its_turn(answer):
    class Odd(Bot):
        def attack(self, view):
            return answer

    game = Game(3, seed=1).run([Bot, Odd, Bot])
    (fault,) = pickle.loads(pickle.dumps(game)).faults
    seat, _, _, _ = fault
    assert (seat, fault.turn, game.to_dict()["forfeits"][0]["turn"]) == (1, 2, 2)
    assert "forfeited in turn 2" in str(game)
    assert game.at(fault.move).faults == ()


def test_no_trade_once_placing_has_begun():
    hand = [Card("wild"), Card("wild"), Card("infantry")]
    game = table({"Siam": (0, 1)}, [hand], reserve=3, rules="turborisk")
    view = game.view()
    assert view.may_trade and view.set_value(view.best_set) == 4
    game.play(Place("Siam", 1))
    assert not view.may_trade and view.legal_moves() == [Place("Siam")]
    with pytest.raises(IllegalMoveError, match="before any armies"):
        game.play(Trade(hand))
    game.undo()
    game.play(Trade(hand))


def test_a_released_record_with_a_late_trade_still_opens():
    game = Game.load(Path(__file__).parent / "saved" / "v1-late-trade.jsonl")
    assert [type(event.move) for event in game.history[-3:]] == [Trade, Place, Place]
    whole = game.position()
    game.play(EndTurn())
    game.undo()
    assert game.position() == whole


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_record_may_not_trade_late(tmp_path, version):
    header, *lines = (
        (Path(__file__).parent / "saved" / "v1-late-trade.jsonl").read_text().split("\n")
    )
    header = json.loads(header) | {"version": version, "position": None, "dice": "seed"}
    (tmp_path / "late.jsonl").write_text("\n".join([json.dumps(header), *lines]))
    with pytest.raises(warroom.IllegalMoveError, match="before any armies are placed"):
        Game.load(tmp_path / "late.jsonl")


def test_threads_take_turns_on_one_game(tmp_path):
    class Slow(Bot):
        def attack(self, view):
            return super().attack(view)

    game, problems = Game(4, seed=8), []

    def work(job):
        try:
            for _ in range(60):
                job()
        except Exception as error:
            problems.append(error)

    jobs = [lambda: game.run(Slow, 1)] * 3 + [
        lambda: game.at().position(),
        game.view(0).legal_moves,
    ]
    threads = [threading.Thread(target=work, args=[job]) for job in jobs]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
    finally:
        sys.setswitchinterval(interval)
    assert (problems, game.faults) == ([], ())
    assert game.history == Game(4, seed=8).run(Bot, 180).history
