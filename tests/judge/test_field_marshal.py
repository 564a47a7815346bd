"""The bot that races its turns. tests/bots has what every built-in bot must do."""

import pickle
from dataclasses import replace
from statistics import fmean

import pytest

import warroom
from warroom import Bot, Game, InputError, Position
from warroom.evaluate.habits import Habits
from warroom.judge import field_marshal
from warroom.judge.field_marshal import FieldMarshal
from warroom.judge.following import Follower
from warroom.judge.look_ahead import LookAhead
from warroom.judge.race import Race
from warroom.judge.stand_ins import Raider, StandIns
from warroom.judge.turn_plans import read_plan

DEALT = {"game": {"territories": "dealt"}}


def moves(game, since=0):
    return [event.move for event in game.history[since:]]


def cornered(rules=None):
    """A and B are small, and C has one great stack, which the three territories of A keep in."""
    board = warroom.load_map(None)
    lands = {"Siam": (0, 12), "India": (0, 1), "China": (0, 1), "Indonesia": (2, 22)}
    lands |= dict.fromkeys(["New Guinea", "Western Australia", "Eastern Australia"], (2, 1))
    owners, armies = zip(*[lands.get(name, (1, 1)) for name in board.territories], strict=True)
    rules = warroom.load_rules(rules)
    return Position(board, rules, ("A", "B", "C"), owners, armies, turn=10, round=4, to_move=0)


@pytest.mark.parametrize("seed", range(4))
def test_it_makes_the_moves_that_its_trials_made(seed, monkeypatch):
    start = cornered()
    start = replace(start, armies=tuple(60 if n == 12 else n for n in start.armies))
    words = (
        "place 1 on China; place all on Siam; attack Indonesia from Siam; move in all but 4; "
        "attack New Guinea from Indonesia; move in 5; fortify India from Siam with 2"
    )
    played, tried = start.game(seed=seed), start.game(seed=seed)
    plan = read_plan(words, played.view())

    def only_choice(ahead, work, first_seed):
        ahead.count(10 * work)
        return plan

    monkeypatch.setattr(field_marshal, "best_turn", only_choice)
    played.run(FieldMarshal, turns=1)
    Follower(tried).follow(plan)
    assert played.view()["New Guinea"].armies == 5
    assert moves(played) == moves(tried)


def test_a_race_is_won_by_a_plan_that_long_playouts_find_best():
    view = cornered().game(seed=1).view()
    plans = [
        read_plan(words, view)
        for words in (
            "place all on India; fortify India from Siam",
            "place all on Siam; attack Indonesia from Siam",
            "place all on Siam",
            "place all on China; attack Mongolia from China",
        )
    ]
    judge = LookAhead(view)
    truth = {
        plan: fmean(judge.trial(1000 + n, plan).chances[0] for n in range(30)) for plan in plans
    }
    ranking = Race(ahead := LookAhead(view), 20_000).ranking(plans)
    assert sorted(map(plans.index, ranking)) == [0, 1, 2, 3]
    assert truth[ranking[0]] > max(truth.values()) - 0.03
    assert truth[ranking[0]] > truth[plans[1]]
    assert ahead.work < 24_000


def test_its_work_follows_its_effort(monkeypatch):
    work, best_turn = [], field_marshal.best_turn

    def counted(ahead, *arguments):
        plan = best_turn(ahead, *arguments)
        work[-1] += ahead.work
        return plan

    monkeypatch.setattr(field_marshal, "best_turn", counted)
    game = Game(4, rules=DEALT, seed=2).run(Bot, turns=1)
    for effort in (0, 0.25, 1):
        work.append(0)
        game.at().run(FieldMarshal(effort), turns=1)
        assert work[-1] <= 1.3 * effort * field_marshal.TURN_WORK
    assert work[2] > 2 * work[1] > 0


def test_with_no_effort_it_is_marshal():
    games = [Game(3, seed=4).run([bot, Bot, Bot], turns=15) for bot in (FieldMarshal(0), "marshal")]
    assert moves(games[0]) == moves(games[1])


def test_the_others_cards_do_not_bear_on_its_choice():
    start = Game(3, rules=DEALT, seed=1).run(Raider, turns=9).position()
    mover, hands = start.to_move, list(start.hands)
    first, second = (seat for seat in range(3) if seat != mover)
    assert len(hands[first]) == len(hands[second]) > 0
    hands[first], hands[second] = hands[second], hands[first]
    games = [each.game(seed=1) for each in (start, replace(start, hands=tuple(hands)))]
    for game in games:
        game.run(FieldMarshal(0.2), turns=1)
    assert moves(games[0]) == moves(games[1])


def test_a_resumed_game_goes_on_as_it_would_have():
    table = ["field-marshal(effort=0.2)", Raider, Raider]
    whole = Game(3, rules=DEALT, seed=1).run(table, turns=7)
    resumed = pickle.loads(pickle.dumps(whole.at(turn=7))).run(table, turns=1)
    assert moves(resumed) == moves(whole)


@pytest.mark.parametrize("rules", ["fog", "fog,doubles", "trench,capitals", "missions", "dutch"])
def test_it_chooses_in_every_mode_without_a_slip(rules, monkeypatch):
    chosen, best_turn = [], field_marshal.best_turn
    monkeypatch.setattr(
        field_marshal, "best_turn", lambda *given: chosen.append(best_turn(*given)) or chosen[-1]
    )
    game = Game(4, rules=rules, seed=1).run([FieldMarshal(0.2), *[Raider] * 3], turns=8)
    assert chosen
    assert (game.faults, game.slips) == ((), ())


def test_it_plays_in_worker_processes():
    rules = {"game": {"territories": "dealt", "round_limit": 2}}
    table = ["field-marshal(effort=0.1)", "greedy"]
    apart, together = (
        warroom.tournament(table, games=2, seed=1, rules=rules, jobs=jobs) for jobs in (2, 1)
    )
    assert apart.to_csv() == together.to_csv()


def test_a_bad_effort_is_named():
    with pytest.raises(InputError, match="Field-marshal's effort"):
        FieldMarshal(-1)


def stand_ins_after(bot, rules=DEALT):
    game = Game(4, rules=rules, seed=1).run([Raider, bot, bot, bot], turns=8)
    (habits := Habits(4)).watch(game.view(0))
    return StandIns(game.view(0), habits)


def test_quiet_rivals_are_mostly_raiders_and_others_are_marshals():
    quiet = stand_ins_after("turtle")
    tables = [quiet.table(seed, None) for seed in range(100)]
    for seat, share in enumerate(quiet.as_marshal):
        assert share < 0.5 if seat else share == 1
        assert sum(table[seat] is None for table in tables) == pytest.approx(100 * share, abs=2)
    assert stand_ins_after("greedy").strangeness == 0
    assert stand_ins_after("turtle", "capitals").strangeness == 0
    assert LookAhead(cornered().game(seed=1).view()).stand_ins.strangeness == 0


def test_a_raider_takes_one_territory_a_turn():
    game = Game(4, rules=DEALT, seed=1).run(Raider, turns=24)
    turns = [event.turn for event in game.history if event.took]
    assert len(set(turns)) == len(turns) > 18
