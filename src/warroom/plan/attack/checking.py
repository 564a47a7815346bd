"""A plan played move by move in the real engine."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from warroom.game.game import Game
from warroom.game.position import Position
from warroom.game.seats import MOST_PLAYERS
from warroom.game.view import View
from warroom.maps.missions import Mission
from warroom.odds.sampling import MOST_SEED, wilson
from warroom.pace import Progress, spend
from warroom.plan.attack.aims import Aim
from warroom.plan.attack.result import EngineCheck, Plan, Price
from warroom.plan.fills import unseen

MOST_TRIALS = 1_000_000
_FOG_SEED = 2**31
_TRIAL_PACE = 2_000_000
_FOG_WORK, _DETOUR_WORK, _LEAST_IN_FOG = 600, 5, 60
"""The trials that an effort of 1 affords in fog, and how many more a fresh plan counts for."""


class _Played(NamedTuple):
    """One trial of a plan."""

    succeeded: bool
    game: Game
    planned_afresh: bool


def _table(board: Position, seat: int) -> Position:
    """The position with what the plan assumes made true.

    A hand of the player's that is not known is empty, and a mission that is not known is conquest.
    On a part of a board, a bystander elsewhere keeps the game going, unless it would upset
    the teams.
    """
    if board.hands and board.hands[seat] is None:
        board = replace(board, cards=tuple([n * (s != seat) for s, n in enumerate(board.cards)]))
    seats = len(board.players)
    absent = [t for t, n in enumerate(board.armies) if not n and t not in board.map.blizzards]
    if absent and seats < MOST_PLAYERS and not board._sides.has_teams:
        owners, armies = list(board.owners), list(board.armies)
        owners[absent[-1]], armies[absent[-1]] = seats, 1
        more = {"reserves": 0, "cards": 0, "hands": (), "missions": None, "eliminated_by": None}
        more |= {key: (getattr(board, key) or [0])[0] for key in ("set_values", "sets_traded")}
        rows = {key: (*row, new) for key, new in more.items() if (row := getattr(board, key))}
        if board.rules.game.capitals == "none":  # or the bystander would have one too
            board = replace(
                board,
                players=(*board.players, "?"),
                owners=tuple(owners),
                armies=tuple(armies),
                **rows,  # type: ignore[arg-type]
            )
    if board.rules.game.has_missions:
        missions = list(board.missions or [None] * len(board.players))
        missions[seat] = missions[seat] or Mission("")
        board = replace(board, missions=tuple(missions))
    return board


def _playing_on(board: Position, seat: int) -> Position:
    """The position in which neither the player's mission nor their share of land ends the game."""
    rules = replace(board.rules, game=replace(board.rules.game, win_percent=100))
    missions = [Mission("") if n == seat else own for n, own in enumerate(board.missions)]
    return replace(board, rules=rules, missions=tuple(missions))


def _without_luck(board: Position, plan: Plan) -> Position:
    """Cards in hand that are known only by kind picture land that the plan will not hold."""
    seat, found = plan._player, plan._found
    hand = board.hands[seat] if board.hands else None
    if not hand or board.rules.game.cards != "deck":
        return board
    near = {*plan._own, *(found.policy.field.problem.territories if found else ())}
    names = {board.map.territories[t] for t in near}
    seen = {card.territory for card in (*hand, *board.discards) if card.territory}
    free = [card for card in board.map.cards if card.territory not in names | seen]
    free = [card for card in free if card not in (*hand, *board.discards)]
    dealt = []
    for card in hand:
        like = [] if card.territory else [other for other in free if other.kind == card.kind]
        dealt.append(free.pop(free.index(like[0])) if like else card)
    return replace(board, hands=(*board.hands[:seat], tuple(dealt), *board.hands[seat + 1 :]))


def _started(board: Position, plan: Plan, seed: int) -> Game:
    """In the player's turn, with just the armies that the plan places."""
    seat, trade_choice = plan._player, plan._attempt.trade_choice
    if plan._conquest:
        return board.game(seed=seed)
    if board.to_move != seat:
        board = board._at_start_of_turn(seat)
    # A turn with nothing to place is past trading, so it borrows an army until its first trade.
    borrowed = not plan._place and trade_choice is not None and bool(trade_choice.sets)
    reserves = [(plan._place + borrowed) * (s == seat) for s in range(len(board.players))]
    board = replace(
        board,
        phase="reinforce",
        reserves=tuple(reserves),
        placing=not trade_choice,
        pending_roll=None,
    )
    game = board.game(seed=seed)
    if borrowed and (trade := plan.next_move(game)):
        game.play(trade)
        reserves[seat] = game.view(seat).reserve - 1
        game = replace(game.position(), reserves=tuple(reserves)).game(seed=seed)
    return game


def _meets(view: View, aim: Aim) -> bool:
    land = view.territories
    return all(
        sum([land[t].owner == view.me and land[t].armies >= armies for t in among]) >= need
        for among, need, armies in aim
    )


def _trials(plan: Plan, seed: int) -> Iterator[_Played]:
    """Each trial fills the fog, and deals the cards and missions that were not seen, afresh."""
    seat, board = plan._player, _table(plan._position, plan._player)
    if not plan._goal.mission:
        board = _playing_on(board, seat)
    board, is_foggy = _without_luck(board, plan), bool(unseen(board))
    start = _started(board, plan, seed).view(seat)
    others = [None if n == seat else "greedy" for n in range(len(board.players))]
    for trial in count():
        number, goal = (seed * MOST_TRIALS + trial) % MOST_SEED, plan._goal
        if is_foggy:
            plan = replace(plan, _detours=[], _promised={})
            game = _started(board, plan, number)
            goal = goal.afresh(game.position())
        else:
            game = start.sample(number)
        view = game.view(seat)
        while move := plan.next_move(view):
            game.play(move)
            if view.phase == "defend":
                game.run(others)
        yield _Played(any(_meets(view, aim) for aim in goal.aims), game, bool(plan._detours))


def played(plan: Plan, trials: int, seed: int, progress: Progress | None = None) -> EngineCheck:
    wins = 0
    for number, trial in enumerate(islice(_trials(plan, seed), trials)):
        wins += trial.succeeded
        if progress is not None and number % 100 == 0:
            progress(number, trials)
    return EngineCheck(wins / trials, *wilson(wins, trials), trials, seed)


def over_the_fog(plan: Plan) -> Price:
    """The plan follows the player's own view, so it learns of a fill only what they would."""
    trials = wins = lost = work = 0
    for trial in _trials(plan, _FOG_SEED):
        spend(_TRIAL_PACE)
        trials, work = trials + 1, work + 1 + _DETOUR_WORK * trial.planned_afresh
        if trial.succeeded:
            wins += 1
            lost += sum(event.lost for event in trial.game.history)
        if trials >= _LEAST_IN_FOG and work >= _FOG_WORK * plan._effort:
            break
    return Price(wins / trials, lost / wins if wins else None, wilson(wins, trials), trials)
