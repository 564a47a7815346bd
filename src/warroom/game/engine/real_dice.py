"""Chance as the players at a real table report it, and the check that dice could have done that."""

from typing import NamedTuple

from warroom.errors import IllegalMoveError
from warroom.game.engine.battle import Battle
from warroom.game.moves import Rolled
from warroom.pace import PYTHON_STEP, spend
from warroom.show.words import counted, listed

Losses = tuple[int, int]
"""The armies that the attacker lost, and those that it killed."""

MOST_LOSSES = 100_000
_SEARCHED = 12
"""All ways to lose the last so many armies are tried. Before those, every roll has all its dice."""


class RealResult(NamedTuple):
    """What chance made of one move. An attack has its `rolls`, or only the `losses` of them all."""

    rolls: tuple[Losses, ...] = ()
    losses: Losses | None = None
    card: int | None = None
    """The code of the card drawn, if it was named."""


def settle(battle: Battle, result: RealResult) -> None:
    """Give the attack that has just begun its reported result."""
    if result.losses is None and not result.rolls:
        raise IllegalMoveError(
            "This game throws no dice. Give the armies that the attack lost and killed."
        )
    one_throw = battle.once or battle.is_balanced_blitz()
    if result.losses is not None or battle.is_balanced_blitz():
        lost, killed = result.losses or map(sum, zip(*result.rolls, strict=True))
        _settle_in_all(battle, lost, killed)
        if one_throw:
            battle.note(lost, killed, 0)
        return
    for number, losses in enumerate(result.rolls, 1):
        attackers = battle.armies()[0]
        battle.take(_roll_with(battle, losses, number))
        battle.note(*losses, 0)
    if battle.possible_rolls():
        raise _broken_off(battle, attackers)


def _roll_with(battle: Battle, losses: Losses, number: int) -> Rolled:
    possible = {
        (roll.attacker_loses, roll.defender_loses): roll for roll in battle.possible_rolls()
    }
    if not possible:
        raise IllegalMoveError(f"The attack was over before roll {number:,}.")
    if losses not in possible:
        raise IllegalMoveError(
            f"Roll {number:,} cannot lose {losses[0]:,} and kill {losses[1]:,}. "
            f"{_ways_to_end(list(possible.values()))}"
        )
    return possible[losses]


def _ways_to_end(rolls: list[Rolled]) -> str:
    dice = f"{counted(rolls[0].attack_dice, 'die', 'dice')} against {rolls[0].defence_dice}"
    ways = [f"{roll.attacker_loses} and {roll.defender_loses}" for roll in rolls]
    return f"With {dice}, the armies lost and killed are {listed(ways, 'or')}."


def _broken_off(battle: Battle, attackers: int) -> IllegalMoveError:
    left, standing = battle.armies()
    way = f"it as an attack until {left:,}" if left < attackers else "each roll as an attack once"
    return IllegalMoveError(
        f"That leaves {left:,} against {standing:,}, so the attack is not over. If it was broken "
        f"off there, give {way}."
    )


def _settle_in_all(battle: Battle, lost: int, killed: int) -> None:
    attackers, defenders = battle.armies()
    if killed > defenders:
        raise IllegalMoveError(f"The attack cannot kill {killed:,}: only {defenders:,} defend.")
    if lost >= attackers:
        raise IllegalMoveError(f"The attack cannot lose {lost:,}: only {attackers - 1:,} fight.")
    if battle.once:
        battle.take(_roll_with(battle, (lost, killed), 1))
        return
    end = attackers - lost, defenders - killed
    _approach(battle, end)
    # Rolls can come to that end in many ways, but all of them leave the same dice for moving in.
    if not _reach(battle, end, set()):
        battle.go_back((*end, battle.progress()[2]))
        if lost + killed and battle.possible_rolls():
            raise _broken_off(battle, attackers)
        raise IllegalMoveError(
            f"No rolls of {attackers:,} against {defenders:,} end with {lost:,} lost and "
            f"{killed:,} killed. Check both numbers."
        )


def _within(battle: Battle, end: tuple[int, int]) -> list[Rolled]:
    """The next roll's results that do not take either side past its armies at the `end`."""
    attackers, defenders = battle.armies()
    return [
        roll
        for roll in battle.possible_rolls()
        if attackers - roll.attacker_loses >= end[0] and defenders - roll.defender_loses >= end[1]
    ]


def _approach(battle: Battle, end: tuple[int, int]) -> None:
    """Roll straight toward the end of a large battle, until a search can finish the way."""
    while True:
        spend(20 * PYTHON_STEP)
        attackers, defenders = battle.armies()
        to_lose, to_kill = attackers - end[0], defenders - end[1]
        rolls = _within(battle, end)
        if max(to_lose, to_kill) <= _SEARCHED or not rolls:
            return
        if to_lose > to_kill:
            battle.take(max(rolls, key=lambda roll: (roll.attacker_loses, -roll.defender_loses)))
        else:
            battle.take(max(rolls, key=lambda roll: (roll.defender_loses, -roll.attacker_loses)))


def _reach(battle: Battle, end: tuple[int, int], tried: set[tuple[int, int, int]]) -> bool:
    """Whether some rolls finish the attack with those armies. If so, they have been made."""
    if battle.armies() == end:
        return not battle.possible_rolls()
    before = battle.progress()
    if before in tried:
        return False
    tried.add(before)
    for roll in _within(battle, end):
        battle.take(roll)
        if _reach(battle, end, tried):
            return True
        battle.go_back(before)
    return False
