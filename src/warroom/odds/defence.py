"""One die or two: what a defender who sees the roll gains from each, on that roll alone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, islice
from typing import Any, NamedTuple

from warroom.dice.hands import Hand
from warroom.dice.matchup import Matchup, Seen, defender_gain, matchup
from warroom.dice.missiles import refuse_missiles
from warroom.errors import InputError, LimitError
from warroom.reading import Count, read_count, tidy
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.modifiers import MOST_DICE, MOST_SIDES, split_modifiers
from warroom.rules.values import Rules, caveats
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import fraction, listed, percent, signed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

RollLike = Iterable[Count] | Count

# A hyphen after a digit parts two dice; one that only leads a digit is a minus sign.
_BETWEEN_DICE = r"(?<=\d)(?:-| +- +)|[\s,]+"


def dice_words(dice: int) -> str:
    return f"{NUMBERS[dice]} {'die' if dice == 1 else 'dice'}"


def hand_text(hand: Hand) -> str:
    return ("-" if min(hand) >= 0 else ", ").join(map(str, hand))


def bonus_note(dice: Matchup) -> str:
    attack = dice.attacker
    return " Attack dice include their bonuses." if attack.high or attack.low or attack.each else ""


def read_roll(roll: RollLike, what: str = "An attack die", argument: str = "roll") -> list[int]:
    """A side's dice, as given: `[6, 4]`, `"6 4"`, `"6-4"`, `"6,4"`, or just `6`."""
    if isinstance(roll, str | bytes) or not isinstance(roll, Iterable):
        roll = [roll]  # type: ignore[list-item]
    dice: list[object] = []
    for item in islice(roll, 100 * MOST_DICE):
        dice += (
            filter(None, re.split(_BETWEEN_DICE, tidy(item))) if isinstance(item, str) else [item]
        )
    if len(dice) > MOST_DICE:
        raise LimitError(f"The roll is past the limit of {MOST_DICE} dice.", argument=argument)
    most = 100 * MOST_SIDES
    return [read_count(die, what, most, -most, argument=argument) for die in dice]


def find_roll(seen: Sequence[Seen], roll: Sequence[int], attack_dice: int) -> int:
    """Where the attacker's dice, in any order, stand among the rolls that can be seen."""
    faces = sorted(roll, reverse=True)
    size = len(seen[0].hand)
    if not size <= len(faces) <= attack_dice:
        raise InputError(
            f"The attacker rolls {dice_words(attack_dice)} here. Give "
            + ("it" if attack_dice == 1 else f"the highest {NUMBERS[size]}")
            + f", not {len(faces)}.",
            argument="roll",
        )
    values = [value for roll in seen for value in roll.hand]
    for place, candidate in enumerate(seen):
        if candidate.hand == tuple(faces[:size]) and faces[-1] >= min(values):
            return place
    raise InputError(
        f"The attacker's dice cannot show {hand_text(tuple(faces))}. With any bonus added, "
        f"they run from {min(values)} to {max(values)}.",
        argument="roll",
    )


class Reply(NamedTuple):
    """The defender's options against one roll."""

    roll: Hand
    """The attacker's highest dice."""
    fraction: Fraction
    """How often the attacker rolls them."""
    gains: tuple[Fraction, ...]
    """Mean attackers lost minus defenders lost, with one die, two dice, ..."""

    @property
    def best(self) -> tuple[int, ...]:
        """The numbers of dice that gain most."""
        return tuple(n for n, gain in enumerate(self.gains, 1) if gain == max(self.gains))


@dataclass(frozen=True, repr=False)
class Defence(Result):
    """The best dice for each roll that the defender may see."""

    rolls: tuple[Reply, ...]
    gain: Fraction
    """The mean of the best gains, over the rolls."""
    rule_of_thumb: str
    assumed: str

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"high": reply.roll[0], "second": reply.roll[1] if reply.roll[1:] else None}
            | {f"die_{place}": die for place, die in enumerate(reply.roll[2:], 3)}
            | {"probability": float(reply.fraction)}
            | {f"gain_{NUMBERS[n]}": float(gain) for n, gain in enumerate(reply.gains, 1)}
            | {"dice": reply.best[0]}
            for reply in self.rolls
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "gain": float(self.gain),
            "gain_fraction": fraction(self.gain),
            "rolls": self._rows(),
            **({"dice": self.rolls[0].best[0]} if len(self.rolls) == 1 else {}),
            "rule_of_thumb": self.rule_of_thumb,
            "assumed": self.assumed,
        }

    def to_csv(self) -> str:
        return records_as_csv(self._rows())

    def _report(self) -> Report:
        options = [dice_words(n + 1).capitalize() for n in range(len(self.rolls[0].gains))]
        rows = [
            (
                hand_text(reply.roll),
                percent(float(reply.fraction), sure=True),
                *(f"{signed(gain)} ({float(gain):+.3f})" for gain in reply.gains),
                listed([NUMBERS[n] for n in reply.best], "or"),
            )
            for reply in self.rolls
        ]
        header = ("Attack", "Chance", *options, "Better")
        title = "The defender's gain: attackers lost minus defenders lost, on average"
        grid = Grid(title, header, rows, text_columns=[len(header) - 1])
        if len(rows) == 1:
            return Report(f"Against {rows[0][0]}, roll {rows[0][-1]}", [grid], self.assumed)
        overall = (
            f"Picking so gains {signed(self.gain)} ({float(self.gain):+.4f}) of an army a roll."
        )
        return Report(
            "How many dice to defend with", [grid, f"{self.rule_of_thumb}\n{overall}"], self.assumed
        )


def _rule_of_thumb(replies: Sequence[Reply]) -> str:
    """By the attacker's lowest die in view, the pick that is best most often, with exceptions."""
    usual = {}
    for last, group in groupby(sorted(replies, key=lambda r: r.roll[-1]), lambda r: r.roll[-1]):
        picks = [pick for reply in group for pick in reply.best]
        usual[last] = max(sorted(set(picks)), key=picks.count)
    runs = [(pick, list(run)) for pick, run in groupby(usual, usual.__getitem__)]
    if len(runs) == 1:
        text = f"Rule of thumb: always roll {dice_words(runs[0][0])}"
    else:
        size = len(replies[0].roll)
        which = {1: "die", 2: "second die", 3: "third die"}.get(size, f"{size}th die")
        parts = [
            f"{dice_words(runs[0][0])} while the attacker's {which} is {runs[0][1][-1]} or less"
        ]
        parts += [f"{NUMBERS[pick]} from {run[0]}" for pick, run in runs[1:]]
        text = f"Rule of thumb: {', '.join(parts)} up"
    others = [r for r in replies if r.best != (usual[r.roll[-1]],)]
    for best, group in groupby(sorted(others, key=lambda r: r.best), lambda r: r.best):
        rolls = [hand_text(reply.roll) for reply in group]
        where = listed(rolls) if len(rolls) <= 6 else f"the {len(rolls)} rolls so marked"
        text += f"; {listed([NUMBERS[n] for n in best], 'or')} at {where}"
    return text + "."


def picking(rules: Rules) -> Rules:
    """These rules, with a defender who sees the roll if they have none."""
    return replace(rules, defender_picks="best") if rules.defender_picks == "never" else rules


def defend(
    roll: RollLike = (),
    *,
    attacker: str | Iterable[str] = "",
    defender: str | Iterable[str] = "",
    rules: RulesLike = None,
) -> Defence:
    """Return a `Defence`: what each number of dice gains against every roll, or against `roll`.

    `roll` is the attacker's dice, as `[6, 4]`, `"6 4"` or `"6-4"`, or `6` for one die. `attacker`
    and `defender` name modifiers. A roll that the dice cannot show or the rules forbid raises
    `InputError`. To hold a territory rather than gain most on one roll, see `defence_policy`.
    """
    table = load_rules(rules)
    attacking = split_modifiers(attacker, "attacker")
    defending = split_modifiers(defender, "defender")
    dice = matchup(table, attacking, defending)
    refuse_missiles(dice.attacker, dice.defender)
    if dice.defence_dice == 1:
        raise InputError("This defender has only one die, so there is nothing to pick.")
    faces, attack_dice = read_roll(roll), dice.attack_dice
    if 0 < len(faces) < min(attack_dice, dice.defence_dice):
        attack_dice = len(faces)
    if not dice.allows(attack_dice, dice.defence_dice):
        more = dice.allows(dice.attack_dice, dice.defence_dice)
        raise InputError(
            f"The rules {table.name} forbid an attack with {dice_words(attack_dice)} on a defender "
            f"who may roll {NUMBERS[dice.defence_dice]}. "
            + (f"Give {NUMBERS[dice.defence_dice]} attack dice, or give" if more else "Give")
            + " the battle's armies, for a territory that has fewer.",
            argument="roll",
            see_also=("battle",),
        )
    seen = dice.seen(attack_dice, dice.defence_dice)
    replies = [Reply(s.hand, s.fraction, tuple(map(defender_gain, s.replies))) for s in seen]
    thumb = _rule_of_thumb(replies)
    if faces:
        replies = [replies[find_roll(seen, faces, attack_dice)]]
    total = sum(reply.fraction for reply in replies)
    gain = sum((reply.fraction * max(reply.gains) for reply in replies), Fraction()) / total
    assumed = f"The attacker rolls {dice_words(attack_dice)}"
    for role, names in (("attacker", attacking), ("defender", defending)):
        assumed += f"; the {role} has {','.join(names)}" if names else ""
    assumed += f"; {table.describe_dice()}.{bonus_note(dice)}{caveats(defending, table)}"
    return Defence(tuple(replies), gain, thumb, assumed)
