"""The best way to reach a goal in one turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from warroom.errors import InputError
from warroom.game.pieces import Player
from warroom.game.position import Position
from warroom.game.positions.loading import PositionLike, load_position
from warroom.game.view import View
from warroom.maps.loading import MapLike
from warroom.odds.sampling import MOST_SEED, read_seed, wilson
from warroom.pace import Progress
from warroom.plan.asking import MOST_EFFORT, Region, asker, check_no_missiles, regions, some
from warroom.plan.attack.problem import MOST_ARMIES, problem_of
from warroom.plan.attack.result import EngineCheck, Plan
from warroom.plan.attack.search import best_policy
from warroom.reading import Count, blaming, read_amount, read_count
from warroom.rules.loading import RulesLike

MOST_TRIALS = 1_000_000

_NO_TURN = {
    "claim": "territories are still being claimed",
    "set-up": "the starting armies are still being placed",
    "capital": "capitals are still being chosen",
    "fortify": "no attack follows a move to fortify",
    "over": "the game is over",
}

Who = int | str | Player


def best_plan(
    position: Position,
    player: int,
    goals: Sequence[int],
    *,
    any_one: bool = False,
    place: int = 0,
    effort: float = 1.0,
    goal: str = "",
) -> Plan:
    """The best plan to take all of `goals`, or `any_one` of them. `goal` says that in words."""
    wanted = [t for t in dict.fromkeys(goals) if position.owners[t] != player]
    start, posts = position, position.conquest if position.to_move == player else None
    if posts:  # moving in is like placing the source's spare armies on one end or the other
        armies = list(position.armies)
        place, armies[posts[0]] = armies[posts[0]] - 1, 1
        start = replace(position, armies=tuple(armies))
    found = None
    if wanted and not (any_one and len(wanted) < len(set(goals))):
        found = best_policy(problem_of(start, player, wanted, any_one, place, posts or ()), effort)

    def afresh(view: View) -> Plan:
        now = load_position(view)
        kept = [n if before else 0 for n, before in zip(now.armies, position.armies, strict=True)]
        owners = [owner if n else None for owner, n in zip(now.owners, kept, strict=True)]
        now = replace(now, armies=tuple(kept), owners=tuple(owners))
        return best_plan(now, view.me, goals, any_one=any_one, place=view.reserve, effort=effort)

    if not goal:
        names = [position.map.territories[t] for t in goals]
        goal = f"take {some(names, 'or' if any_one else 'and')}"
    return Plan(start, player, tuple(wanted), goal, found, afresh, effort, posts)


def _goal(
    position: Position, seat: int, take: Region | Iterable[Region], victims: Iterable[Who]
) -> tuple[list[int], str]:
    """The territories to take, and the goal in words."""
    wanted = regions(position, take, "take")
    goals = [t for _, numbers in wanted for t in numbers]
    aims = [f"take {some([*dict(wanted)])}"] if wanted else []
    with blaming(argument="eliminate"):
        names = {victim: position.labels[victim] for victim in map(position.find_player, victims)}
        for victim, name in names.items():
            if victim == seat:
                raise InputError(f"{name} cannot eliminate themselves. Name another.")
            if victim not in position.owners:
                raise InputError(f"{name} holds no territory, so is already out.")
            goals += [t for t, owner in enumerate(position.owners) if owner == victim]
    aims += [f"eliminate {some([*names.values()])}"] if names else []
    if not goals:
        message = "Name a goal: a territory or a continent to take, or a player to eliminate."
        raise InputError(message, argument="take")
    return goals, " and ".join(aims)


def played(plan: Plan, trials: int, seed: int, progress: Progress | None = None) -> EngineCheck:
    """Play the plan move by move in the real engine.

    One opponent without cards holds all other land. So, as the plan assumes, nothing is traded,
    and the game goes on while any neutral stands.
    """
    board, placed = plan._position, sum(plan._found.placed) if plan._found else 0
    land = zip(board.owners, board.armies, strict=True)
    owners = tuple(int(owner != plan._player) if armies else None for owner, armies in land)
    ground = board.armies, board.modifiers
    duel = Position(board.map, board.rules, ("us", "them"), owners, *ground, stacks=board.stacks)
    start, wins = duel.game(0, placed, seed).view(0), 0
    for trial in range(trials):
        game = start.sample((seed * MOST_TRIALS + trial) % MOST_SEED)
        view = game.view(0)
        while move := plan.next_move(view):
            game.play(move)
            if view.phase == "defend":
                game.run([None, "greedy"])
        wins += all(view.territories[t].owner == 0 for t in plan._goals)
        if progress is not None and trial % 100 == 0:
            progress(trial, trials)
    return EngineCheck(wins / trials, *wilson(wins, trials), trials, seed)


def plan_attack(
    position: PositionLike,
    player: int | str | None = None,
    *,
    take: Region | Iterable[Region] = (),
    eliminate: Who | Iterable[Who] | None = None,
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
    default a view's own seat, or whoever is to move. The goal is to `take` all these territories
    and continents, and to `eliminate` all these players; each takes one or several.

    `place` armies are put down first: by default, those that the player has still to place. A
    pending move-in is part of the plan. No cards are traded. `effort` is counted in work, so the
    same question always gets the same plan; 1 takes about a second. `simulate` checks the plan by
    playing it so many times in the engine, with dice from `seed`, and calls `progress` as it goes.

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
    if isinstance(eliminate, str) or not isinstance(eliminate, Iterable):
        eliminate = [] if eliminate is None else [eliminate]
    goals, goal = _goal(board, seat, take, eliminate)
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
    plan = best_plan(board, seat, goals, place=armies, effort=work, goal=goal)
    return replace(plan, _check=played(plan, trials, dice, progress)) if trials else plan
