"""A campaign as asked, read and checked once for every way of answering it."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import NamedTuple

from warroom.dice.matchup import Matchup, matchup
from warroom.errors import InputError, LimitError
from warroom.reading import Count, quote, read_count
from warroom.rules.assumed import modifier_clauses
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.sides import Side, read_side
from warroom.rules.values import CLASSIC, Rules, caveats
from warroom.show.words import armies

MOST_ARMIES = 5_000_000
MOST_TERRITORIES = 1_000


class Terms(NamedTuple):
    """The rules, and how the attacker counts and uses its armies."""

    rules: Rules
    fighting: bool = False
    leave: int = 1
    stop_at: int = 0
    blitz: bool = False

    @property
    def behind(self) -> int:
        """How many of a starting stack, as the user counts it, do not fight."""
        return 0 if self.fighting else self.leave

    @property
    def floor(self) -> int:
        """The attack rolls on while more than this many can fight."""
        return max(self.stop_at - self.leave, 0)

    def describe(self, attacker: Side, *defenders: Side) -> str:
        stay = "the 1 that stays" if self.leave == 1 else f"the {self.leave:,} that stay"
        if self.fighting:
            parts = [f"Attackers are counted as fighting armies, without {stay} behind"]
        else:
            parts = [f"Attackers are counted as on the board, including {stay} behind"]
        if self.stop_at:
            parts.append(f"the attack stops at {armies(self.stop_at)} on the board")
        parts.append(self.rules.describe_dice())
        if self.blitz:
            parts.append("Balanced Blitz dice")
        elif self.rules.blitz == "balanced":
            parts.append("rolled by hand, with fair dice")
        parts += modifier_clauses(self.rules, attacker, defenders)
        modifiers = tuple(name for side in (attacker, *defenders) for name in side.modifiers)
        return "; ".join(parts) + "." + caveats(modifiers, self.rules)


_USUAL = Terms(CLASSIC, False), Terms(CLASSIC, True)


class Question(NamedTuple):
    terms: Terms
    attacker: Side
    defenders: tuple[Side, ...]
    matchups: tuple[Matchup, ...]

    @property
    def attackers(self) -> int:
        """Those that can fight at the start."""
        return self.attacker.number - self.terms.behind

    def is_legacy(self) -> bool:
        """Whether a fortification wears, or missiles are fired, anywhere along the route."""
        for dice in self.matchups:
            if dice.defender.fortification or dice.defender.missiles or dice.attacker.missiles:
                return True
        return False

    def refuse_legacy(self, answer: str) -> None:
        if self.is_legacy():
            raise InputError(
                f"{answer} is not worked out with missiles, or with a fortification that wears. "
                "Drop them; fortified gives the same bonus with no wear.",
                argument="attacker" if self.matchups[0].attacker.missiles else "defender",
            )

    def with_armies(self, number: int) -> "Question":
        return self._replace(attacker=Side(number, self.attacker.modifiers))

    def battles(self) -> list[tuple[Matchup, int]]:
        """The dice and the number of defenders of each territory."""
        return [(m, side.number) for m, side in zip(self.matchups, self.defenders, strict=True)]

    def largest_battles(self) -> dict[Matchup, int]:
        """The most defenders that any territory has, for each set of dice."""
        return dict(sorted(self.battles(), key=lambda battle: battle[1]))

    def blitzed(self, blitz: bool) -> "Question":
        return self._replace(terms=self.terms._replace(blitz=blitz))

    def route(self) -> str:
        if len(self.defenders) > 6:
            total = sum(side.number for side in self.defenders)
            return f"{total:,} in {len(self.defenders)} territories"
        return ", then ".join(map(str, self.defenders))

    def title(self) -> str:
        return f"{self.attacker} against {self.route()}"

    def describe(self) -> str:
        text = self.terms.describe(self.attacker, *self.defenders)
        return text + legacy_notes(self.matchups) if self.is_legacy() else text


def legacy_notes(matchups: tuple[Matchup, ...]) -> str:
    """How fortifications wear and missiles are fired, for the sentence of what was assumed."""
    text = ""
    if any(dice.uses for dice in matchups):
        text += " Each roll of three attack dice takes one use from a fortification."
    if any(any(dice.missiles) for dice in matchups):
        whole = "campaign" if len(matchups) > 1 else "battle"
        text += f" Both sides fire missiles as best wins or stops the whole {whole}, and save none"
        text += " for later; each territory has its own." if len(matchups) > 1 else " for later."
    return text


def read_terms(
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
    by_hand: bool = False,
) -> Terms:
    """Rules with a balanced blitz turn `blitz` on, unless the question is about single rolls.

    A question is about single rolls if it has a stop or a defender who picks dice, or if the
    caller says so with `by_hand`.
    """
    if rules is None and type(leave) is int and (leave, stop_at, blitz) == (1, None, False):
        return _USUAL[bool(fighting)]  # reading the terms would slow a small battle
    table = load_rules(rules)
    left = read_count(leave, "The number to leave behind", MOST_ARMIES, 1, argument="leave")
    stop = read_count(
        0 if stop_at is None else stop_at, "The stop", MOST_ARMIES, argument="stop_at"
    )
    if blitz and stop_at is not None:
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so it cannot stop part-way. "
            "Drop the stop, or leave more armies behind instead.",
            argument="stop_at",
            see_also=("leave",),
        )
    if blitz and table.defender_picks != "never":
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so a dutch defender has no roll "
            "to see. Drop the blitz or the dutch rules.",
            argument="blitz",
        )
    if not by_hand and stop_at is None and table.defender_picks == "never":
        blitz = blitz or table.blitz == "balanced"
    return Terms(table, fighting, left, stop, blitz)


def read_attacker(terms: Terms, attacker: Count, argument: str = "attacker") -> Side:
    side = read_side(attacker, "The attacker's armies", MOST_ARMIES, argument=argument)
    if side.number > terms.behind:
        return side
    if terms.fighting:
        raise InputError("0 armies leaves nobody to attack. Give at least 1.", argument=argument)
    raise InputError(
        f"Nobody can attack: the stack has {armies(side.number)}, and {terms.leave:,} must stay "
        f"behind. Give at least {terms.leave + 1:,}, or say that you counted only the armies "
        "that attack.",
        argument=argument,
        see_also=("fighting",),
    )


def read_defenders(
    defenders: Iterable[Count] | Count, argument: str = "defenders"
) -> tuple[Side, ...]:
    """The territories in order, unused slots of 0 included."""
    if type(defenders) is not tuple and type(defenders) is not list:
        if isinstance(defenders, Set | Mapping | bytes):
            raise InputError(
                "Give the defenders as a list, in the order of attack.", argument=argument
            )
        if isinstance(defenders, str) or not isinstance(defenders, Iterable):
            defenders = (defenders,)
        defenders = tuple(islice(defenders, MOST_TERRITORIES + 1))
    if len(defenders) > MOST_TERRITORIES:
        raise LimitError(
            f"The campaign is past the limit of {MOST_TERRITORIES:,} territories.",
            argument=argument,
        )
    what = "A defender's armies"
    try:
        return tuple([read_side(side, what, MOST_ARMIES, argument=argument) for side in defenders])
    except InputError:
        for side in defenders:
            _refuse_joined(side, argument)
        raise


def _refuse_joined(side: object, argument: str) -> None:
    """Refuse several territories that are written as one, such as `3,5,2`."""
    if argument != "defenders" or not isinstance(side, str):
        return
    if re.fullmatch(r"\d{1,3}(,\d{3})+", side):  # the commas mark thousands
        return
    if re.fullmatch(r"\d+(?: ?[,;+] ?\d+)+,?|\d+,", side):
        raise InputError(
            f"A defender's armies must be one whole number, not {quote(side)}. For several "
            f"territories, put only spaces between them, as in 3 5 2, or give a "
            "list in Python.",
            argument=argument,
        ) from None


def ask(
    terms: Terms, attacker: Side, slots: tuple[Side, ...], argument: str = "defenders"
) -> Question:
    """`argument` is the caller's name for the defending side."""
    defenders, matchups = [], []
    for side in slots:
        try:
            dice = matchup(terms.rules, attacker.modifiers, side.modifiers)
        except InputError as error:
            error.argument = argument if error.argument == "defender" else error.argument
            raise
        if side.number:
            defenders.append(side)
            matchups.append(dice)
    if not defenders:
        raise InputError(
            "There is no defender. Give at least one territory with 1 or more armies; "
            "a 0 is an unused slot.",
            argument=argument,
        )
    if len(defenders) > 1 and terms.rules.game.trench:
        raise InputError(
            "Under trench a conquest cannot attack in the same turn, so no stack goes through "
            "several territories. Give one defender, or plan a turn for several targets.",
            argument=argument,
            see_also=("rules",),
        )
    question = Question(terms, attacker, tuple(defenders), tuple(matchups))
    if terms.blitz and terms.rules.blitz == "balanced" and question.is_legacy():
        return question.blitzed(False)  # as in a game by these rules, since wear counts the rolls
    return question


def read_campaign(terms: Terms, attacker: Count, defenders: Iterable[Count] | Count) -> Question:
    return ask(terms, read_attacker(terms, attacker), read_defenders(defenders))


def read_battle(terms: Terms, attacker: Count, defender: Count) -> Question:
    stack = read_attacker(terms, attacker)
    return ask(terms, stack, read_defenders((defender,), "defender"), "defender")
