"""How kind the dice have been to each player, against the exact tables of the rolls made.

A roll is worth the armies that it killed less those that it lost, and a player's luck is what their
rolls were worth above their means. To say how unusual that is, the same rolls are thrown afresh
and independently, and the real total is ranked among the totals that they can give.

A defender who picks dice splits a roll into two throws: the attacker's hand, valued as if the rule
of thumb answered it, and the answer with the dice really picked. Each has a known mean whatever
the defender decides, so a good or a bad pick is never taken for luck.

A balanced blitz is one throw, judged against the ends that such a blitz can have. So is an attack
at a real table of which only the losses are known.
"""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from warroom.dice.matchup import (
    WEARING_DICE,
    Matchup,
    Outcomes,
    RollOutcome,
    after_picks,
    defender_gain,
    matchup,
)
from warroom.game.game import Game
from warroom.game.moves import Attack, Correct, Forfeit, Move, Rolled
from warroom.game.position import Position
from warroom.judge.teams import Teams, players_and_teams, teams_at
from warroom.odds.blitz import blitz_battle
from warroom.odds.steps import fixed_steps
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.values import Rules
from warroom.show.report import Grid, Report, Result
from warroom.show.words import counted

_GRAIN = 16
"""Worth is counted in sixteenths of an army, because that of a hand is no whole number."""
_MOST_TERMS = 400
_NEGLIGIBLE = 1e-12
_MOST_STATES = 100_000
"""Attackers times defenders, in an attack that is judged by its losses alone."""

Chances = tuple[tuple[int, float], ...]
"""Each worth that a throw can have, with its chance."""


class _Throw(NamedTuple):
    """One draw of chance, as the attacker sees it."""

    chances: Chances
    worth: int


class _Blitz(NamedTuple):
    """A balanced blitz, with the armies that took part."""

    dice: Matchup
    attackers: int
    defenders: int


class _WholeAttack(NamedTuple):
    """An attack whose rolls were not given, with all the armies on its two territories."""

    dice: Matchup
    attackers: int
    defenders: int
    stop_at: int
    most_dice: int


_Draw = Matchup | _Blitz | _WholeAttack


class _Judged(NamedTuple):
    throws: tuple[_Throw, ...]
    attacker_loses: float
    """On average, as is `defender_loses`."""
    defender_loses: float


def _means(outcomes: Outcomes) -> tuple[float, float]:
    return (
        sum(o.attacker_loses * o.probability for o in outcomes),
        sum(o.defender_loses * o.probability for o in outcomes),
    )


def _throw(outcomes: Outcomes, roll: Rolled) -> _Throw:
    chances = [(_GRAIN * (o.defender_loses - o.attacker_loses), o.probability) for o in outcomes]
    return _Throw(tuple(chances), _GRAIN * (roll.defender_loses - roll.attacker_loses))


@lru_cache(maxsize=256)
def _hands(dice: Matchup, attack: int, defence: int) -> tuple[Chances, Outcomes]:
    """The worth of each hand in the order of `seen`, and the whole roll, by the rule of thumb."""
    seen = dice.seen(attack, defence)
    picks = [hand.thumb() for hand in seen]
    chances = [
        (round(-_GRAIN * defender_gain(hand.replies[pick - 1])), float(hand.fraction))
        for hand, pick in zip(seen, picks, strict=True)
    ]
    return tuple(chances), after_picks(seen, picks)


def _ends(blitz: _Blitz) -> Outcomes:
    dice, attackers, defenders = blitz
    won, lost = blitz_battle(fixed_steps(dice), attackers, defenders, 1e-20)
    ends = [(attackers - left, defenders, chance) for left, chance in won.items()]
    ends += [(attackers, defenders - left, chance) for left, chance in lost.items()]
    return tuple(RollOutcome(ours, theirs, Fraction(chance)) for ours, theirs, chance in ends)


def _roll_outcomes(dice: Matchup, attack: int, defence: int) -> Outcomes:
    """A defender who picks dice does so by the rule of thumb."""
    if dice.defender_picks != "best":
        steps = fixed_steps(dice)
        return steps.kinds[steps.kind(attack, defence)]
    return dice.outcomes(attack, 1) if defence == 1 else _hands(dice, attack, defence)[1]


def _attack_ends(attack: _WholeAttack) -> Outcomes:
    """Every roll takes an army off the board, so the states are met in order of those lost."""
    dice, attackers, defenders, stop_at, most_dice = attack
    by_fallen = [defaultdict[int, float](float) for _ in range(attackers + defenders)]
    by_fallen[0][0] = 1.0
    ends = []
    for fallen, chances in enumerate(by_fallen):
        spend(20 * PYTHON_STEP * len(chances))
        for lost, chance in chances.items():
            left, standing = attackers - lost, defenders - (fallen - lost)
            rolled = min(left - 1, most_dice), min(standing, dice.defence_dice)
            if left <= stop_at or not standing or not dice.allows(*rolled):
                ends.append(RollOutcome(lost, fallen - lost, Fraction(chance)))
            elif chance > _NEGLIGIBLE:
                for roll in _roll_outcomes(dice, *rolled):
                    after = by_fallen[fallen + roll.attacker_loses + roll.defender_loses]
                    after[lost + roll.attacker_loses] += chance * roll.probability
    return tuple(ends)


@lru_cache(maxsize=8192)
def _judged(dice: _Draw, roll: Rolled) -> _Judged:
    if isinstance(dice, _Blitz | _WholeAttack):
        ends = _ends(dice) if isinstance(dice, _Blitz) else _attack_ends(dice)
        return _Judged((_throw(ends, roll),), *_means(ends))
    # A roll at a real table is given by its losses alone, so it tells of no pick.
    if dice.defender_picks != "best" or roll.defence_dice == 1 or not roll.picked:
        outcomes = _roll_outcomes(dice, roll.attack_dice, roll.defence_dice)
        return _Judged((_throw(outcomes, roll),), *_means(outcomes))
    chances, whole = _hands(dice, roll.attack_dice, roll.defence_dice)
    seen = dice.seen(roll.attack_dice, roll.defence_dice)[roll.hand]
    picked, usual = seen.replies[roll.picked - 1], seen.replies[seen.thumb() - 1]
    means = zip(_means(whole), _means(picked), _means(usual), strict=True)
    return _Judged(
        (_Throw(chances, chances[roll.hand][0]), _throw(picked, roll)),
        *(before + chosen - instead for before, chosen, instead in means),
    )


def rank(throws: Mapping[Chances, int], total: int) -> float:
    """The chance that so many independent throws of each kind add up to less than `total`,
    with half the chance of a tie.

    It inverts the sum's characteristic function, which costs the same for a million throws as for
    a hundred. For an even n above |d|, the sign of d is the sum of 2/n cot(t/2) sin(td) over
    t = (2k + 1)π/n below π.
    """
    unit = math.gcd(total, *(worth for chances in throws for worth, _ in chances)) or 1
    kinds = [([(w // unit, p) for w, p in chances], n) for chances, n in throws.items()]
    kinds.sort(key=lambda kind: -kind[1])
    total //= unit
    mean = sum(n * w * p for chances, n in kinds for w, p in chances)
    spans = [(max(chances)[0] - min(chances)[0], n) for chances, n in kinds]
    # By Hoeffding's inequality, no more than 1e-12 of the sum's chance lies further from its mean.
    reach = min(sum(s * n for s, n in spans), math.sqrt(14.2 * sum(s * s * n for s, n in spans)))
    half = int(abs(total - mean) + reach) // 2 + 1
    sign = 0.0
    # Later terms only tell apart totals that are a small part of a standard deviation apart.
    for k in range(min(half, _MOST_TERMS)):
        t = (k + 0.5) * math.pi / half
        wave = cmath.rect(1, t * total)
        for chances, n in kinds:
            wave *= sum(cmath.rect(p, -t * w) for w, p in chances) ** n
            if abs(wave) < _NEGLIGIBLE:
                break
        sign += wave.imag / math.tan(t / 2) / half
    return min(max((1 + sign) / 2, 0.0), 1.0)


def in_words(share: float) -> tuple[str, str]:
    """A word or two for a rank, and the rank as a sentence."""
    far = max(share, 1 - share)
    kind = "lucky" if share > 0.5 else "unlucky"
    degrees = (0.999, f"Extremely {kind}"), (0.975, f"Very {kind}"), (0.9, kind.capitalize())
    shown = round(far, 2) if far < 0.99 else far
    words = next((words for least, words in degrees if shown >= least), f"A little {kind}")
    figure = "over 99.9%" if far > 0.999 else f"{far:.1%}" if far >= 0.99 else f"{far:.0%}"
    sentence = f"{kind[:-1]}ier than {figure} of games with these rolls"
    if figure == "50%":
        sentence = "right in the middle of games with these rolls"
    return words if shown >= 0.7 else "About average", sentence


@dataclass
class _RollTotals:
    """Some of one player's rolls."""

    rolls: int = 0
    lost: int = 0
    killed: int = 0
    expected_lost: float = 0.0
    expected_killed: float = 0.0
    worth: int = 0
    throws: Counter[Chances] = field(default_factory=Counter)

    def add(self, dice: _Draw, roll: Rolled, times: int, attacking: bool) -> None:
        judged = _judged(dice, roll)
        side = 1 if attacking else -1
        lost, killed = (roll.attacker_loses, roll.defender_loses)[::side]
        expected_lost, expected_killed = (judged.attacker_loses, judged.defender_loses)[::side]
        self.rolls += times
        self.lost += times * lost
        self.killed += times * killed
        self.expected_lost += times * expected_lost
        self.expected_killed += times * expected_killed
        for chances, worth in judged.throws:
            self.worth += side * times * worth
            self.throws[tuple([(side * w, p) for w, p in chances])] += times

    def to_dict(self) -> dict[str, Any] | None:
        if not self.rolls:
            return None
        share = rank(self.throws, self.worth)
        words, sentence = in_words(share)
        return {
            "rolls": self.rolls,
            "lost": self.lost,
            "killed": self.killed,
            "expected_lost": self.expected_lost,
            "expected_killed": self.expected_killed,
            "rank": share,
            "words": words,
            "sentence": sentence,
        }


class Luck(Result):
    """The luck of the `players`, from the rolls that have been added."""

    def __init__(self, players: Sequence[str], teams: Teams = ()) -> None:
        self.players, self.teams = players, teams
        self._rolls: dict[tuple[int, bool, _Draw], Counter[Rolled]] = {}
        self.left_out: list[str] = []
        """A sentence for each kind of battle that could not be counted."""

    def add(self, seat: int, attacking: bool, dice: _Draw, rolls: Iterable[Rolled]) -> None:
        self._rolls.setdefault((seat, attacking, dice), Counter()).update(rolls)

    def of(self, *seats: int) -> dict[str, dict[str, Any] | None]:
        """These players' luck in `all`, `attacking` and `defending`: None where none rolled."""
        tallies = {name: _RollTotals() for name in ("all", "attacking", "defending")}
        for (player, attacking, dice), rolls in self._rolls.items():
            if player in seats:
                for roll, times in rolls.items():
                    for name in ("all", "attacking" if attacking else "defending"):
                        tallies[name].add(dice, roll, times, attacking)
        return {name: tally.to_dict() for name, tally in tallies.items()}

    def to_dict(self) -> dict[str, Any]:
        left_out = {"luck_leaves_out": self.left_out} if self.left_out else {}
        teams = {"team_luck": [self.of(*team) for team in self.teams]} if self.teams else {}
        return {"luck": [self.of(seat) for seat in range(len(self.players))], **teams, **left_out}

    def _report(self) -> Report:
        rows = []
        for name, seats in players_and_teams(self.players, self.teams):
            if luck := self.of(*seats)["all"]:
                gain = luck["killed"] - luck["lost"]
                gain -= luck["expected_killed"] - luck["expected_lost"]
                verdict = f"{luck['words']}: {luck['sentence']}"
                rows.append((name, f"{luck['rolls']:,}", f"{gain:+,.1f}", verdict))
        if not rows:
            return Report(
                f"No dice have been {'given' if self.left_out else 'rolled'}", self.left_out
            )
        grid = Grid("", ("Player", "Rolls", "Luck", ""), rows, text_columns=(0, 3))
        title = "Luck: armies killed less those lost, above the mean of the rolls"
        return Report(title, [grid, *self.left_out])


def dice_between(position: Position, source: int, target: int) -> Matchup:
    """The dice of an attack between the territories with these numbers."""
    return matchup(position.rules, position.stack(source), position.defence(target))


def balances(rules: Rules, dice: Matchup) -> bool:
    """Whether a blitz with these dice is balanced. One on a fortification is rolled."""
    return rules.blitz == "balanced" and not dice.defender.fortification


def is_balanced_blitz(move: Move, rules: Rules, dice: Matchup) -> bool:
    return isinstance(move, Attack) and not move.once and not move.dice and balances(rules, dice)


def dice_for(dice: Matchup, rolls: Iterable[Rolled]) -> list[Matchup]:
    """The dice of each of a battle's rolls, in which a fortification may wear out."""
    found, uses = [], dice.defender.fortification
    for roll in rolls:
        found.append(dice)
        uses -= roll.attack_dice >= WEARING_DICE
        if not uses and dice.defender.fortification:
            dice = dice.worn()
    return found


def _whole_attack(move: Attack, position: Position) -> _WholeAttack | None:
    """None if the attack's losses alone cannot be judged."""
    source, target = (position.map.find(str(end)) for end in (move.source, move.target))
    dice = dice_between(position, source, target)
    attackers, defenders = position.armies[source], position.armies[target]
    if dice.defender.fortification or attackers * defenders > _MOST_STATES:
        return None
    most_dice = min(move.dice or dice.attack_dice, dice.attack_dice)
    return _WholeAttack(dice, attackers, defenders, move.stop_at, most_dice)


def _left_out(game: Game, unjudged: int) -> Iterator[str]:
    """`unjudged` counts the attacks whose losses alone could not be judged."""
    if turns := {e.turn for e in game.history if isinstance(e.move, Correct) and e.move.land}:
        yield (
            f"In {counted(len(turns), 'turn')} the board was corrected, with no dice given. "
            "Any battles behind those changes are left out."
        )
    if unjudged:
        yield (
            f"This leaves out {counted(unjudged, 'attack')} given only by the losses, on a "
            "fortification or with hundreds of armies."
        )


def luck_in(game: Game) -> Luck:
    """Each player's luck in the rolls of a game so far."""
    luck = Luck(game.players, teams_at(game.rules, len(game.players)))
    position, attacker = game.at(0).position(), game.at(0).mover
    # A board is looked up before each battle only where that can change what the battle's odds are.
    travelling = any(map(position.stack, range(len(position.owners))))
    changing = travelling or game.rules.game.capital_die or game.rules.blitz == "balanced"
    unjudged = 0
    for number, event in enumerate(game.history):
        move = event.move
        attacker = event.player if isinstance(move, Attack) else attacker
        if event.losses and isinstance(move, Attack):
            whole = _whole_attack(move, game.at(number).position())
            unjudged += whole is None
            for seat, attacking in ((attacker, True), (event.defender, False)):
                if whole and seat is not None:
                    luck.add(seat, attacking, whole, [Rolled(0, 0, *event.losses, 0, 0)])
        if not event.rolls or not event.battle:
            continue
        source, target = map(game.map.find, event.battle)
        dice = dice_between(position, source, target)
        if changing or dice.defender.fortification:
            position = game.at(number).position()
            dice = dice_between(position, source, target)
        draws: Sequence[_Draw] = dice_for(dice, event.rolls)
        if isinstance(move, Attack) and is_balanced_blitz(move, game.rules, dice):
            draws = [_Blitz(dice, position.armies[source] - move.stop_at, position.armies[target])]
        for draw, group in groupby(zip(draws, event.rolls, strict=True), itemgetter(0)):
            rolls = [roll for _, roll in group]
            luck.add(attacker, True, draw, rolls)
            if event.defender is not None and not isinstance(move, Forfeit):
                luck.add(event.defender, False, draw, rolls)
    luck.left_out += _left_out(game, unjudged)
    return luck
