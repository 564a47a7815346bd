"""The best way to reach a goal in one turn."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game.position import Position
from warroom.game.view import View
from warroom.maps.loading import MapLike
from warroom.odds.sampling import read_seed
from warroom.pace import Progress
from warroom.plan.asking import MOST_EFFORT, Region, asker, check_no_missiles, some
from warroom.plan.attack.aims import Quota, all_of, is_met
from warroom.plan.attack.attempts import Attempt, best_attempt, with_more
from warroom.plan.attack.card_states import MOST_WEIGHED, TradeChoice, card_state_of, trade_choices
from warroom.plan.attack.checking import MOST_TRIALS, over_the_fog, played
from warroom.plan.attack.goal import PlanGoal, Who, is_whole, read_goal
from warroom.plan.attack.problem import MOST_ARMIES
from warroom.plan.attack.result import Plan, land_of
from warroom.plan.fills import known_to, unseen
from warroom.reading import Count, read_amount, read_count
from warroom.rules.loading import RulesLike

_NO_TURN = {
    "claim": "territories are still being claimed",
    "set-up": "the starting armies are still being placed",
    "capital": "capitals are still being chosen",
    "fortify": "no attack follows a move to fortify",
    "over": "the game is over",
}

_GLANCE = 0.002
"""The effort of a first look at a win of the game, which in most turns is out of the question."""
_WORTH_A_SEARCH, _WORTH_AN_OFFER = 0.001, 0.01
_IN_FOG = 0.002
"""The effort of planning afresh in fog, which each of the trials that price a plan may need."""

Trading = Literal["any", "forced", "none"]
"""The sets that a plan may trade."""


def _plan_for(
    position: Position, player: int, goal: PlanGoal, place: int, effort: float, trading: Trading
) -> Plan:
    rules, moving = position.rules.game, position.to_move == player
    start, posts = position, position.conquest if moving else None
    if posts:  # moving in is like placing the source's spare armies on one end or the other
        place = position.armies[posts[0]] - 1
        start = with_more(position, {posts[0]: -place})
    card_state, ways = None, tuple[TradeChoice, ...]()
    if trading != "none" and rules.cards != "none" and any(position.cards):
        card_state = card_state_of(position, player)
        if not moving or (position.phase in (None, "reinforce") and not position.placing):
            own = frozenset(
                [t for _, t in card_state.hand if t >= 0 and position.owners[t] == player]
            )
            ways = trade_choices(rules, card_state, own, trading == "any")
        elif not posts:
            card_state = card_state._replace(due=False)
    attempt, aims = Attempt(None), goal.aims
    if not is_met(position, player, aims) or (posts and not is_met(start, player, aims)):
        attempt = best_attempt(start, player, aims, place, posts or (), effort, card_state, ways)
        if card_state and max(position.cards) > MOST_WEIGHED:
            attempt = attempt.unproven()

    def afresh(view: View) -> Plan:
        now = load_position(view)
        kept = [n if before else 0 for n, before in zip(now.armies, position.armies, strict=True)]
        owners = [owner if n else None for owner, n in zip(now.owners, kept, strict=True)]
        now = replace(
            now,
            armies=tuple(kept),
            owners=tuple(owners),
            hidden_armies=tuple([t for t in now.hidden_armies if kept[t]]),
            hidden_owners=tuple([t for t in now.hidden_owners if kept[t]]),
        )
        if not unseen(position):
            return _plan_for(now, view.me, goal, view.reserve, effort, trading)
        if not (revised := goal.afresh(now)).aims:
            raise InputError("The goal is out of reach by now.")
        return _plan_for(now, view.me, revised, view.reserve, min(effort, _IN_FOG), trading)

    def game_win() -> Plan | None:
        plans = []
        for win in goal.wins:
            ask = partial(_plan_for, position, player, win, place, trading=trading)
            with suppress(InputError):  # out of reach, or past the limits
                if ask(min(effort, _GLANCE))._attempt.win >= _WORTH_A_SEARCH:
                    plans.append(ask(effort))
        offers = [plan for plan in plans if plan.win >= _WORTH_AN_OFFER]
        return max(offers, key=lambda plan: plan.win, default=None)

    plan = Plan(position, player, goal, attempt, afresh, game_win, effort, place, posts)
    return _in_fog(plan) if unseen(position) else plan


def _in_fog(plan: Plan) -> Plan:
    """A plan that was made on the best guess, to be priced by trials if the fog bears on it."""
    position, found = plan._position, plan._found
    hidden = unseen(position)
    if found is None:
        return plan
    problem = found.policy.field.problem
    # Whoever is to be put out, for the goal or for their cards, may hold land that does not show.
    hunts = bool(position.hidden_owners and (plan._goal.aims_in or problem.victims))
    if hunts or not hidden.isdisjoint(problem.territories):
        plan = replace(plan, _attempt=plan._attempt.unproven())
    if hunts or not hidden.isdisjoint(land_of(plan)):
        plan = replace(plan, _price_in_fog=over_the_fog)
    return plan


def best_plan(
    position: Position,
    player: int,
    goals: Sequence[int],
    *,
    any_one: bool = False,
    place: int = 0,
    effort: float = 1.0,
    goal: str = "",
    trading: Trading = "none",
) -> Plan:
    """The best plan to take all of `goals`, or `any_one` of them. `goal` says that in words."""
    quota = Quota(all_of(goals).among, 1) if any_one else all_of(goals)
    if not goal:
        names = [position.map.territories[t] for t in goals]
        goal = f"take {some(names, 'or' if any_one else 'and')}"
    return _plan_for(position, player, PlanGoal(((quota,),), goal), place, effort, trading)


def plan_attack(
    position: PositionLike,
    player: int | str | None = None,
    *,
    take: Region | Iterable[Region] = (),
    eliminate: Who | Iterable[Who] | None = None,
    breaking: Region | Iterable[Region] = (),
    territories: Count | None = None,
    mission: bool = False,
    leave: Mapping[str, Count] | None = None,
    place: Count | None = None,
    effort: float | str = 1.0,
    simulate: Count | None = None,
    seed: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    progress: Progress | None = None,
) -> Plan:
    """Return the `Plan` with the highest chance to reach a goal in one turn.

    `position` is anything that `load_position` takes, with its `rules` and `map`. `player` is by
    default a view's own seat, or whoever is to move.

    The goals add up. They are to `take` these territories and continents, to `eliminate` these
    players, and to take a territory in each continent of `breaking`; each takes one or several.
    `territories` is a number to hold. `mission` is the player's own, or else the capitals or the
    share of the board that win. `leave` gives the armies that must stand on territories at the end,
    as in `{"Siam": 3}`. The plan is always for these goals: a way to win the game instead is
    offered as its `game_win`.

    `place` armies are put down first: by default, those that the player has still to place. A
    pending move-in is part of the plan. Sets are traded where that helps, from the position's cards
    as the player sees them, and their armies come on top. A bot that passes its view and `place`
    has made up its mind, so its plan trades only when it must.

    `effort` is counted in work, so the same question always gets the same plan; 1 takes about a
    second. `simulate` checks the plan by playing it so many times in the engine, with dice and
    cards from `seed`, and calls `progress` as it goes.

    In fog the plan is made on the player's best guess, and its chance is that of following it
    through `next_move`, sampled over what the fog may hide.

    Raises `InputError` if no dice can reach the goal, and `LimitError` past 300 territories in the
    goal or 100,000 armies in reach of it.
    """
    board = load_position(position, rules=rules, map=map)
    if board.phase in _NO_TURN:
        raise InputError(f"There is no turn to plan: {_NO_TURN[board.phase]}.")
    check_no_missiles(board)
    seat = asker(position, board, player)
    if seat not in board.owners:
        raise InputError(
            f"{board.labels[seat]} holds no territory, so has no turn.", argument="player"
        )
    board = known_to(board, seat)
    goal = read_goal(
        board,
        seat,
        take=take,
        eliminate=eliminate,
        breaking=breaking,
        territories=territories,
        mission=mission,
        leave=leave,
    )
    trading: Trading = "forced" if isinstance(position, View) and place is not None else "any"
    unplaced = place is None and board.phase is None and is_whole(board)
    if place is None:
        place = board.reserves[seat] if board.reserves else 0
    armies = read_count(place, "The number of armies to place", MOST_ARMIES, argument="place")
    if armies and board.conquest and seat == board.to_move:
        raise InputError(
            "The game waits for a move-in, so nothing can be placed.", argument="place"
        )
    work = read_amount(effort, "The effort", MOST_EFFORT, argument="effort")
    if simulate is None and seed is not None:
        raise InputError(
            "A seed is only for simulating. Add that, or leave it out.", argument="seed"
        )
    trials = 0 if simulate is None else read_count(simulate, "The trials", MOST_TRIALS, least=1)
    dice = read_seed(seed) if trials else 0
    plan = _plan_for(board, seat, goal, armies, work, trading)
    if unplaced and not armies:
        plan = replace(plan, _income=board.income(seat))
    return replace(plan, _check=played(plan, trials, dice, progress)) if trials else plan
