"""The best way to reach a goal in one turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.moves import Defend, Move
from warroom.game.pieces import Continent, Player, Territory
from warroom.game.position import Position
from warroom.game.positions.loading import PositionLike, load_position
from warroom.game.view import View
from warroom.maps.loading import MapLike
from warroom.odds.sampling import MOST_SEED, read_seed, wilson
from warroom.pace import Progress
from warroom.plan.attack.problem import MOST_ARMIES, problem_of
from warroom.plan.attack.result import EngineCheck, Plan
from warroom.plan.attack.search import best_policy
from warroom.reading import Count, quote, read_amount, read_count
from warroom.rules.loading import RulesLike
from warroom.show.words import listed

MOST_EFFORT = 600
MOST_TRIALS = 1_000_000

_NO_TURN = {
    "claim": "territories are still being claimed",
    "set-up": "the starting armies are still being placed",
    "over": "the game is over",
}

Region = str | Territory | Continent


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
    """For all of `goals`, or `any_one`. `goal` says it in words."""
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
        modifiers = [
            view._stack_on(t) if t.owner == view.me else t.modifiers for t in view.territories
        ]
        now = replace(now, armies=tuple(kept), owners=tuple(owners), modifiers=tuple(modifiers))
        return best_plan(now, view.me, goals, any_one=any_one, place=view.reserve, effort=effort)

    if not goal:
        names = [position.map.territories[t] for t in goals]
        goal = f"take {_some(names, 'or' if any_one else 'and')}"
    return Plan(start, player, tuple(wanted), goal, found, afresh, effort, posts)


def _some(names: Sequence[str], last: str = "and") -> str:
    return listed(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"], last)


def _named(position: Position, region: Region) -> tuple[str, Sequence[int]]:
    """A region's proper name, and its territories."""
    board = position.map
    if isinstance(region, Territory | Continent):
        region = f"{type(region).__name__}:{region.name}"
    numbers = board.region(region)
    whole = next((c.name for c in board.continents if c.territories == numbers), None)
    return (whole if whole and len(numbers) > 1 else board.territories[numbers[0]]), numbers


def _goal(
    position: Position,
    seat: int,
    take: Region | Iterable[Region],
    eliminate: int | str | Player | None,
) -> tuple[list[int], str]:
    if not isinstance(take, Iterable | Territory):
        raise InputError(f"What to take must be names of territories, not {quote(take)}.")
    regions = [_named(position, r) for r in ([take] if isinstance(take, Region) else take)]
    goals = [t for _, numbers in regions for t in numbers]
    aims = [f"take {_some([*dict(regions)])}"] if regions else []
    if eliminate is not None:
        victim = position.find_player(eliminate)
        if victim == seat:
            raise InputError(f"{position.labels[seat]} cannot eliminate themselves. Name another.")
        if victim not in position.owners:
            raise InputError(f"{position.labels[victim]} holds no territory, so is already out.")
        goals += [t for t, owner in enumerate(position.owners) if owner == victim]
        aims.append(f"eliminate {position.labels[victim]}")
    if not goals:
        raise InputError("Name a goal: --take a territory or a continent, or --eliminate a player.")
    return goals, " and ".join(aims)


def played(plan: Plan, trials: int, seed: int, progress: Progress | None = None) -> EngineCheck:
    """Play the plan move by move in the real engine."""
    placed = sum(plan._found.placed) if plan._found else 0
    start = plan._position.game(plan._player, placed, seed).view()
    wins = 0
    for trial in range(trials):
        game = start.sample((seed * MOST_TRIALS + trial) % MOST_SEED)
        view = game.view(plan._player)
        while move := _next(plan, game, view):
            game.play(move)
        wins += all(view.territories[t].owner == plan._player for t in plan._goals)
        if progress is not None and trial % 100 == 0:
            progress(trial, trials)
    return EngineCheck(wins / trials, *wilson(wins, trials), trials, seed)


def _next(plan: Plan, game: Game, view: View) -> Move | None:
    if view.phase == "defend":
        return Defend(game._state.battle.best_pick())
    return plan.next_move(view)


def plan_attack(
    position: PositionLike,
    player: int | str | None = None,
    *,
    take: Region | Iterable[Region] = (),
    eliminate: int | str | Player | None = None,
    place: Count | None = None,
    effort: float | str = 1.0,
    simulate: Count | None = None,
    seed: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    progress: Progress | None = None,
) -> Plan:
    """The play with the highest chance to `take` territories and continents this turn, or to
    `eliminate` a player, with `place` reinforcements to put down first.

    `position` is anything that `load_position` takes. For a view, `player` is its own seat; for a
    game, whoever is to move. In a game's turn, `place` is by default the armies still to place, and
    a pending move-in is part of the plan. `effort` is counted in work, so the same question always
    gets the same plan; 1 takes about a second. `simulate` plays the plan so many times in the
    engine.
    """
    board = load_position(position, rules=rules, map=map)
    if board.phase in _NO_TURN:
        raise InputError(f"There is no turn to plan: {_NO_TURN[board.phase]}.")
    if player is None:
        player = position.me if isinstance(position, View) else board.to_move
    if player is None:
        raise InputError(f"Say whose turn it is with --player: {listed(board.labels, 'or')}.")
    seat = board.find_player(player)
    if seat not in board.owners:
        raise InputError(f"{board.labels[seat]} holds no territory, so has no turn.")
    goals, goal = _goal(board, seat, take, eliminate)
    if place is None:
        place = board.reserves[seat] if board.reserves else 0
    armies = read_count(place, "The number of armies to place", MOST_ARMIES)
    if armies and board.conquest and seat == board.to_move:
        raise InputError("The game waits for a move-in, so nothing can be placed. Drop --place.")
    work = read_amount(effort, "The effort", MOST_EFFORT)
    if simulate is None and seed is not None:
        raise InputError("--seed is for the dice of --simulate. Add that, or leave the seed out.")
    trials = 0 if simulate is None else read_count(simulate, "The trials", MOST_TRIALS, least=1)
    dice = read_seed(seed) if trials else 0
    plan = best_plan(board, seat, goals, place=armies, effort=work, goal=goal)
    return replace(plan, _check=played(plan, trials, dice, progress)) if trials else plan
