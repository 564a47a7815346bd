"""Small pieces of play that several built-in bots share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from warroom.game.moves import Fortify
from warroom.game.pieces import Player, Territory
from warroom.game.view import View

Pair = tuple[Territory, Territory]

armies = attrgetter("armies")


def own_side(view: View) -> Sequence[int | None]:
    """Your seat, and those of your teammates."""
    if view.rules.game.team_size == 1:
        return (view.me,)
    team = view.players[view.me].team
    return [player.seat for player in view.players if player.team == team]


def team_fronts(view: View) -> list[Territory]:
    """Your fronts, and those of your teammates."""
    side = own_side(view)
    if len(side) == 1:
        return view.fronts
    return [t for t in view.territories if t.owner in side and t.enemies]


def team_armies(view: View) -> tuple[int, list[int]]:
    """The armies of your team, and those of each rival team. Without teams, each player is one."""
    if view.rules.game.team_size == 1:
        return view.players[view.me].armies, [rival.armies for rival in view.rivals]
    totals = Counter[int]()
    for player in view.players:
        totals[player.team] += player.armies
    return totals.pop(view.players[view.me].team), list(totals.values())


def in_any_order(view: View, territories: Sequence[Territory]) -> Sequence[Territory]:
    """Shuffled during a set-up with claims, so that ties fall differently with each seed.

    Elsewhere the deal and the dice make games differ, and the order is left as it is.
    """
    if view.turn or view.rules.game.territories == "dealt":
        return territories
    return sorted(territories, key=lambda _: view.random.random())


def main_stack(view: View) -> Territory:
    """Your largest stack that has an enemy, or your largest if one-way borders leave none."""
    return max(in_any_order(view, view.fronts or view.mine), key=armies)


def time_to_finish(view: View, times: float) -> bool:
    """Whether your side has so many times the armies of all your rivals together.

    Having the most armies, and enough to march over the whole map, counts too. Without that, two
    patient bots would wait for each other for ever.
    """
    mine, theirs = team_armies(view)
    return mine > times * sum(theirs) or (mine > 3 * len(view.territories) and mine >= max(theirs))


def bogged_down(view: View) -> bool:
    """Whether the game has dragged on, on a map larger or thinner than the classic one.

    There a bot that keeps its armies together takes one path a turn and never puts anyone out.
    """
    if view.round <= 30:
        return False
    borders = view.map.borders
    return len(borders) > 42 or sum(map(len, borders)) < 3.5 * len(borders)


def strength(player: Player) -> float:
    """Armies on the board, three turns' income, and cards at their share of the next set."""
    return player.armies + 3 * player.income + player.cards * player.set_value / 3


def best_attack(
    view: View, least: float, worth: Callable[[Territory, Territory], float]
) -> Pair | None:
    """The attack of the highest `worth` above 0, among those with odds of at least `least`."""
    best, most = None, 0.0
    for source, target in view.attacks:
        if view.odds(source, target) >= least and (merit := worth(source, target)) > most:
            best, most = (source, target), merit
    return best


def card_raid(view: View, least: float = 0.7) -> Pair | None:
    """The surest cheap attack, as long as this turn's card is still to be earned."""
    if view.conquered:
        return None
    return best_attack(view, least, lambda s, t: view.odds(s, t) / (1 + t.armies))


def has_more_to_attack(view: View) -> bool:
    """Whether the stack that has just won should stay, as under trench it can attack only so."""
    assert view.battle
    if not view.rules.game.trench:
        return False
    staying = view.choices[-1] + 1 - view.choices[0]
    return any(staying >= enemy.armies + 3 for enemy in view.battle[0].enemies)


def is_dug_in(view: View, stack: Territory) -> bool:
    """Whether trench, if it is played, lets the stack attack."""
    return not view.rules.game.trench or any(source == stack for source, _ in view.attacks)


def share_out(view: View) -> int:
    """The armies to occupy with, so that each end of the battle can face its own enemies."""
    assert view.battle
    source, target = view.battle
    least, most = view.choices[0], view.choices[-1]
    if not source.enemies:
        return most
    if not target.enemies:
        return least
    behind, ahead = source.pressure, target.pressure + len(target.enemies)
    return max(least, most * ahead // (ahead + behind))


def regroup(view: View, goals: Iterable[Territory]) -> Fortify | None:
    """Move the largest stack that has no enemy toward the nearest goal."""
    idle = [t for t in view.mine if t.movable and not t.enemies]
    if not idle:
        return None
    source = max(idle, key=armies)
    step = view.toward(source, goals) or view.toward(source, team_fronts(view))
    return Fortify(source, step) if step else None


def gather(view: View, stack: Territory) -> Fortify | None:
    """Move the largest other stack that can get there toward `stack`."""
    others = [t for t in view.mine if t.movable and t != stack and t.friends]
    for source in sorted(others, key=armies, reverse=True)[:3]:
        if (step := view.toward(source, stack)) and step.owner == view.me:
            return Fortify(source, step)
    return None


def pursue(view: View, goals: Iterable[Territory], least: float) -> Pair | None:
    """The next attack on the main stack's cheapest way to a goal, if it is likely to arrive."""
    stack = main_stack(view)
    way = view.path(stack, goals) if stack.armies > 2 and is_dug_in(view, stack) else None
    if not way:
        return None
    # One battle against them all, after leaving an army on each step, is close enough.
    force = max(stack.armies - len(way) + 1, 1)
    chance = view.odds(stack, way[0], force, sum(map(armies, way)))
    return (stack, way[0]) if chance >= least and view.odds(stack, way[0]) >= least else None
