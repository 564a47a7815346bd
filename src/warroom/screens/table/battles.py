"""The owner's attacks at a real table: their results, and advice on when to stop rolling."""

from dataclasses import replace
from typing import Any

from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.pieces import Territory
from warroom.game.position import Position
from warroom.game.view import View
from warroom.judge.luck import dice_between
from warroom.odds.advice import advise
from warroom.show.words import armies

Told = dict[str, Any]
"""The results of a move, as `Game.play` takes them."""

_MOST_ADVISED = 250_000
"""Attackers times defenders. The advice follows every roll, so it has to be quick."""
_MOST_FLAWLESS = 200
"""The kills of an attack that was broken off with no loss. Each of its rolls is a move."""


def as_played(game: Game, attack: moves.Attack, told: Told) -> list[tuple[moves.Attack, Told]]:
    """The moves that give a whole attack its result. If dice could not, it raises an error.

    People tell only how the attack ended. The engine must also know whether it was a blitz, and
    takes one that was broken off before any loss only roll by roll.
    """
    view = game.view()
    killed = told.get("killed")
    flawless = not told.get("lost") and attack.stop_at == view[attack.source].armies
    if flawless and type(killed) is int and 0 < killed < view[attack.target].armies:
        return _flawless_rolls(game.at(), attack, killed)
    try:
        game.at().play(attack, **told)
    except IllegalMoveError:
        if (
            attack.once
            or attack.dice
            or (view[attack.source], view[attack.target]) not in view.attacks
        ):
            raise
        # Where the rules have a blitz, the same attack may have been rolled by hand.
        attack = replace(attack, dice=_most_dice(view, attack)[0])
    return [(attack, told)]


def _most_dice(view: View, attack: moves.Attack) -> tuple[int, int]:
    source, target = view[attack.source], view[attack.target]
    dice = dice_between(view.position(), source.number, target.number)
    return min(dice.attack_dice, source.armies - 1), min(dice.defence_dice, target.armies)


def _flawless_rolls(
    trial: Game, attack: moves.Attack, killed: int
) -> list[tuple[moves.Attack, Told]]:
    if killed > _MOST_FLAWLESS:
        raise InputError(
            f"An attack that stops with no loss has a limit of {_MOST_FLAWLESS} kills."
        )
    roll, rolls = moves.Attack(attack.source, attack.target, once=True), []
    left = killed
    while left:
        pairs = min(_most_dice(trial.view(), attack))
        if trial.rules.defender_picks != "never":
            pairs = min(pairs, left)
        if pairs > left:
            raise IllegalMoveError(
                f"No rolls end with 0 lost and {killed:,} killed. Check both numbers."
            )
        told: Told = {"lost": 0, "killed": pairs}
        trial.play(roll, **told)
        rolls.append((roll, told))
        left -= pairs
    return rolls


def _worth(view: View, target: Territory) -> int:
    """About what taking it brings, in armies: income, a continent made or broken, and cards."""
    continent, worth, cards = target.continent, 1, 0
    if continent.missing(view.me) == [target] or continent.owner is not None:
        worth += continent.bonus
    if view.rules.game.cards != "none":
        cards = 0 if view.conquered else 1
        if target.owner is not None and len(view.players[target.owner].territories) == 1:
            cards += view.players[target.owner].cards
    return worth + round(cards * view.players[view.me].set_value / 3)


def when_to_stop(view: View, position: Position, source: Territory, target: Territory) -> str:
    """The calculator's advice for this battle, or nothing where it has none to give."""
    if source.armies * target.armies > _MOST_ADVISED:
        return ""
    worth = _worth(view, target)
    sides = [
        f"{territory.armies}:{','.join(modifiers)}".rstrip(":")
        for territory, modifiers in [
            (source, position.stack(source.number)),
            (target, position.defence(target.number)),
        ]
    ]
    try:
        advice = advise(sides[0], sides[1], worth, rules=view.rules)
    except InputError:  # Legacy's missiles and fortifications have no such advice
        return ""
    floor = advice.stop_at(target.armies)
    if advice.action == "stop":
        what = "Stop here"
    elif floor > 1:
        what = f"Roll on; stop at {floor:,} v {target.armies:,}"
    else:
        what = "Roll on"
    return f"{what}, if it is worth {armies(worth)}."
