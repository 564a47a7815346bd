"""One roll, with its working."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from warroom.dice.compare import Throw, Ways, check_size, roll_ways, ways_by_hand
from warroom.dice.hands import hands
from warroom.dice.matchup import Outcomes, check_dice, check_pairings, check_ties, outcomes_of
from warroom.dice.missiles import refuse_missiles
from warroom.reading import Count
from warroom.rules.assumed import modifier_clauses
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.modifiers import MOST_DICE, Dice
from warroom.rules.sides import Side, read_side
from warroom.rules.values import Rules, caveats
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import counted, fraction, percent

_LONG_RUN = 7


class Working(NamedTuple):
    """The rolls in which the attacker's highest die, or highest two, show these values."""

    dice: tuple[int, ...]
    fraction: Fraction
    ways: Ways
    """Of all rolls, how many have these dice and cost the attacker 0, 1, 2, ... armies."""


@dataclass(frozen=True, repr=False)
class Roll(Result):
    """The exact outcomes of one roll."""

    outcomes: Outcomes
    working: tuple[Working, ...]
    """By highest attack die, each followed by its split by second die. Empty unless asked for."""
    assumed: str
    _attacker: Side
    _defender: Side
    _ways: Ways

    @property
    def attacker_loses(self) -> Fraction:
        """The attacker's mean loss."""
        return sum((o.attacker_loses * o.fraction for o in self.outcomes), Fraction())

    @property
    def defender_loses(self) -> Fraction:
        """The defender's mean loss."""
        return len(self._ways) - 1 - self.attacker_loses

    @property
    def __array_interface__(self) -> dict[str, Any]:
        """For NumPy: the chances that the attacker loses 0, 1, 2, ..."""
        from array import array

        chances = array("d", [ways / sum(self._ways) for ways in self._ways])
        return {"version": 3, "shape": (len(chances),), "typestr": "=f8", "data": chances}

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "outcomes": [
                {
                    "attacker_loses": o.attacker_loses,
                    "defender_loses": o.defender_loses,
                    "probability": o.probability,
                    "fraction": fraction(o.fraction),
                }
                for o in self.outcomes
            ],
            "mean_attacker_loses": float(self.attacker_loses),
            "mean_defender_loses": float(self.defender_loses),
            "assumed": self.assumed,
        }
        if self.working:
            answer["rolls"] = sum(self._ways)
            answer["working"] = [
                {"dice": list(w.dice), "fraction": fraction(w.fraction), "ways": list(w.ways)}
                for w in self.working
            ]
        return answer

    def to_csv(self) -> str:
        """A row for each outcome; or, if the working was asked for, for each row of that."""
        if not self.working:
            return records_as_csv(self.to_dict()["outcomes"])
        return records_as_csv(
            [
                {"high": w.dice[0], "second": w.dice[1] if w.dice[1:] else None}
                | {"probability": float(w.fraction), "fraction": fraction(w.fraction)}
                | {f"ways_to_lose_{lost}": ways for lost, ways in enumerate(w.ways)}
                for w in self.working
            ]
        )

    def _report(self) -> Report:
        rows = [
            (str(lost), str(killed), fraction(chance), percent(float(chance), sure=chance == 1))
            for lost, killed, chance in self.outcomes
        ]
        header = ("Attacker loses", "Defender loses", "Fraction", "Chance")
        means = (
            f"On average the attacker loses {float(self.attacker_loses):.3f} "
            f"({self.attacker_loses}) and the defender {float(self.defender_loses):.3f} "
            f"({self.defender_loses})."
        )
        grid = Grid("", header, rows, bars=[o.probability for o in self.outcomes])
        headline = f"One roll of {self._attacker} against {self._defender}"
        return Report(headline, [grid, means, *self._explanation()], self.assumed)

    def _explanation(self) -> Iterator[str | Grid]:
        if not self.working:
            return
        total = sum(self._ways)
        losses = [f"Loses {lost}" for lost in range(len(self._ways))]
        rows = list(_abridged(self.working))
        highest = [(high, w) for high, w in rows if len(w.dice) == 1]
        split = [(high, w) for high, w in rows if len(w.dice) == 2]
        yield (
            f"The working. The dice can fall in {counted(total, 'equally likely way')}. Sort them "
            "by the attacker's highest die, after any bonus, and count what the attacker loses."
        )
        yield Grid(
            "1. The chance of each highest attack die",
            ("Highest", "Fraction", "Chance"),
            [
                (high, fraction(w.fraction), percent(float(w.fraction), sure=True))
                for high, w in highest
            ],
        )
        yield Grid(
            f"2. Given that die: the ways, of {total:,}, and their share of the row",
            ("Highest", *losses),
            [(high, *_shares(w.ways)) for high, w in highest] + [("All", *_shares(self._ways))],
        )
        if split:
            yield Grid(
                "3. The same ways, split by the attacker's second die",
                ("Highest", "Second", "Fraction", *losses),
                [
                    (high, str(w.dice[1]), fraction(w.fraction), *_shares(w.ways))
                    for high, w in split
                ],
            )
        else:
            yield "Only one pair of dice is compared, so a second die changes nothing."


def _abridged(working: tuple[Working, ...]) -> Iterator[tuple[str, Working]]:
    """The rows, with a label for the highest die. A long run of faces that fare alike has one."""
    by_face = {high: list(rows) for high, rows in groupby(working, key=lambda w: w.dice[0])}
    for _, run in groupby(by_face, lambda high: [(w.dice[1:], w.ways) for w in by_face[high]]):
        faces = list(run)
        if len(faces) >= _LONG_RUN and faces[-1] - faces[0] == len(faces) - 1:
            yield from ((f"each of {faces[0]}–{faces[-1]}", w) for w in by_face[faces[0]])
        else:
            yield from ((str(high), w) for high in faces for w in by_face[high])


def _shares(ways: Ways) -> list[str]:
    return [f"{way:,} {f'({percent(way / sum(ways), sure=True, digits=1)})':>8}" for way in ways]


def _working(attacker: Dice, attack_dice: int, defender: Dice, defence_dice: int) -> list[Working]:
    by_hand = ways_by_hand(attacker, attack_dice, defender, defence_dice)
    pairs = min(attack_dice, defence_dice)
    held = hands(attacker, attack_dice, pairs)
    total = sum(held.values())
    rows = []
    for depth in range(1, min(pairs, 2) + 1):
        for dice, group in groupby(sorted(held), key=lambda hand: hand[:depth]):
            alike = list(group)
            ways = tuple(sum(held[h] * by_hand[h][n] for h in alike) for n in range(pairs + 1))
            rows.append(Working(dice, Fraction(sum(held[h] for h in alike), total), ways))
    return sorted(rows)


def _assumed(rules: Rules, attacker: Side, defender: Side, attack: Dice, defence: Dice) -> str:
    ties = "attacker" if check_ties(rules, attack, defence) else "defender"
    dice_used = "; ".join([rules.describe_dice(), *modifier_clauses(rules, attacker, [defender])])
    text = f"The numbers are dice rolled, not armies; {dice_used}; the {ties} wins ties."
    if rules.blitz == "balanced":
        text += " A single roll is fair."
    if rules.defender_dice != Rules.defender_dice or any(
        dice.dice or dice.extra_dice for dice in (attack, defence)
    ):
        text += " A rule about the most dice allowed changes nothing here: give the dice rolled."
    if rules.defender_picks != "never":
        text += " The defender's pick changes nothing here, as its dice are given."
    if rules.stop_when_outnumbered and attacker.number < defender.number:
        text += " These rules would not allow this roll."
    return text + caveats(attacker.modifiers + defender.modifiers, rules)


def roll(
    attacker: Count = 3, defender: Count = 2, *, rules: RulesLike = None, explain: bool = False
) -> Roll:
    """Return the exact outcomes of one roll, as a `Roll`: `roll(3, "2:bunker")`.

    `attacker` and `defender` count dice, not armies, and may carry modifiers. `explain` adds the
    working. Bad input raises `InputError`, and a question past a limit raises `LimitError`.
    """
    table = load_rules(rules)
    attacking = read_side(attacker, "The number of attack dice", MOST_DICE, 1, argument="attacker")
    defending = read_side(defender, "The number of defence dice", MOST_DICE, 1, argument="defender")
    attack = table.dice("attacker", attacking.modifiers)
    defence = table.dice("defender", defending.modifiers)
    refuse_missiles(attack, defence)
    attack_dice = check_dice(table, attack, attacking.number, "attacker")
    defence_dice = check_dice(table, defence, defending.number, "defender")
    assumed = _assumed(table, attacking, defending, attack, defence)
    pairings = [p for p in table.pairings if p.dice == (attack_dice, defence_dice)]
    check_pairings(table, pairings, attack, defence)
    throw = Throw(attack, attack_dice, defence, defence_dice).under(pairings)
    check_size([throw])
    ways = roll_ways(*throw)
    working = _working(*throw) if explain else []
    return Roll(outcomes_of(ways), tuple(working), assumed, attacking, defending, ways)
