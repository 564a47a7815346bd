"""One die or two: the picks that best hold a territory, in every state of a battle."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from warroom.dice.hands import Hand
from warroom.dice.matchup import Outcomes, Seen
from warroom.errors import InputError
from warroom.odds import _grid
from warroom.odds._steps import Steps
from warroom.odds.certainty import extreme_battle, settle, settled_percent
from warroom.odds.defence import (
    NUMBERS,
    Defence,
    RollLike,
    bonus_note,
    defend,
    dice_words,
    find_roll,
    hand_text,
    picking,
    read_roll,
)
from warroom.odds.question import Question, Terms, read_battle, read_terms
from warroom.odds.steps import best_defence, check_states, fixed_steps
from warroom.reading import Count, blaming, read_count
from warroom.rules.loading import RulesLike, load_rules
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import percent


@dataclass(frozen=True, repr=False)
class Pick(Result):
    """The defender's answer to one roll in one battle."""

    roll: Hand
    dice: int
    wins: tuple[float, ...]
    """The attacker's chance of taking the territory after one die, two dice, ..."""
    assumed: str
    _title: str
    _sure: tuple[bool, ...]

    @property
    def win_if_one(self) -> float:
        """The attacker's chance if the defender rolls one die."""
        return self.wins[0]

    @property
    def win_if_two(self) -> float | None:
        """None if the defender may roll only one die."""
        return self.wins[1] if len(self.wins) > 1 else None

    def _percents(self, *, holding: bool = False) -> list[str]:
        """`wins` in words, or the defender's chances if `holding`."""
        return [
            percent(1 - win if holding else win, sure=sure)
            for win, sure in zip(self.wins, self._sure, strict=True)
        ]

    def _row(self) -> dict[str, Any]:
        wins = {f"win_if_{NUMBERS[n]}": win for n, win in enumerate(self.wins, 1)}
        row = {"roll": hand_text(self.roll), "dice": self.dice}
        return row | {"win_if_one": None, "win_if_two": None} | wins

    def to_dict(self) -> dict[str, Any]:
        return self._row() | {"roll": list(self.roll), "assumed": self.assumed}

    def to_csv(self) -> str:
        return records_as_csv([self._row()])

    def _report(self) -> Report:
        rows = [(dice_words(n), win) for n, win in enumerate(self._percents(), 1)]
        return Report(
            f"At {self._title}, after {hand_text(self.roll)}: roll {dice_words(self.dice)}",
            [Grid("", ("You roll", "The attacker then wins"), rows)],
            self.assumed,
        )


@dataclass(frozen=True, repr=False)
class DefencePolicy(Result):
    """The defender's dice for every roll, in every state up to the battle asked about."""

    _question: Question
    _steps: Steps = field(compare=False)
    _picks: list[bytes] | None = field(compare=False)
    _wins: "array[float]" = field(compare=False)
    _extremes: dict[tuple[int, int, bool], bool] = field(default_factory=dict, compare=False)

    @property
    def win(self) -> float:
        """The attacker's chance against this policy."""
        return self._wins[-1]

    @property
    def assumed(self) -> str:
        return self._question.describe() + bonus_note(self._question.matchups[0])

    def pick(
        self, roll: RollLike, attackers: Count | None = None, defenders: Count | None = None
    ) -> Pick:
        """The answer to the attacker's dice, at the start or with so many armies left."""
        a, d, seen = self._state(attackers, defenders)
        attack_dice = min(a, self._question.matchups[0].attack_dice)
        return self._pick(a, d, seen, find_roll(seen, read_roll(roll), attack_dice))

    def picks(
        self, attackers: Count | None = None, defenders: Count | None = None
    ) -> tuple[Pick, ...]:
        """The answer to every roll, at the start or with so many armies left."""
        a, d, seen = self._state(attackers, defenders)
        return tuple(self._pick(a, d, seen, place) for place in range(len(seen)))

    def _state(
        self, attackers: Count | None, defenders: Count | None
    ) -> tuple[int, int, Sequence[Seen]]:
        question = self._question
        a, d, behind = question.attackers, question.defenders[0].number, question.terms.behind
        if attackers is not None:
            a = read_count(attackers, "The attackers", a + behind, behind + 1, argument="attackers")
            a -= behind
        if defenders is not None:
            d = read_count(defenders, "The defenders", d, least=1, argument="defenders")
        if a <= question.terms.floor or not self._steps.kind(a, d):
            raise InputError(f"No roll is made at {a + behind} against {d}: the attack has ended.")
        [dice] = question.matchups
        return a, d, dice.seen(min(a, dice.attack_dice), min(d, dice.defence_dice))

    def _taken(self, a: int, d: int, lucky: bool) -> bool:
        """Whether the attacker wins from this state on its luckiest or unluckiest dice."""
        if (a, d, lucky) not in self._extremes:
            left = extreme_battle(self._steps, self._question.terms.floor, a, d, lucky=lucky)
            self._extremes[a, d, lucky] = left > 0
        return self._extremes[a, d, lucky]

    def _win_after(self, a: int, d: int, reply: Outcomes) -> tuple[float, bool]:
        width = self._question.defenders[0].number + 1
        win = min(sum(float(p) * self._wins[(a - i) * width + d - j] for i, j, p in reply), 1.0)

        def taken(lucky: bool) -> bool:
            return (any if lucky else all)(self._taken(a - i, d - j, lucky) for i, j, _ in reply)

        return settle(win, taken)

    def _pick(self, a: int, d: int, seen: Sequence[Seen], place: int) -> Pick:
        roll = seen[place]
        wins, sure = zip(*(self._win_after(a, d, reply) for reply in roll.replies), strict=True)
        dice = roll.thumb() if self._picks is None else self._picks[self._steps.kind(a, d)][place]
        title = f"{a + self._question.terms.behind:,} against {d:,}"
        return Pick(roll.hand, dice, wins, self.assumed, title, sure)

    def to_dict(self) -> dict[str, Any]:
        rolls = [pick._row() | {"roll": list(pick.roll)} for pick in self.picks()]
        return {"win": self.win, "rolls": rolls, "assumed": self.assumed}

    def to_csv(self) -> str:
        return records_as_csv([pick._row() for pick in self.picks()])

    def _report(self) -> Report:
        picks = self.picks()
        options = [dice_words(n + 1).capitalize() for n in range(len(picks[0].wins))]
        rows = [(hand_text(p.roll), *p._percents(), NUMBERS[p.dice]) for p in picks]
        a, d, _ = self._state(None, None)
        win = settled_percent(self.win, lambda lucky: self._taken(a, d, lucky))
        return Report(
            f"Defending {self._question.title()}: the attacker wins {win}",
            [Grid("The attacker's chance after each roll", ("Attack", *options, "Roll"), rows)],
            self.assumed,
        )


def defence_policy(
    attacker: Count,
    defender: Count,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
) -> DefencePolicy:
    """Return the `DefencePolicy` of a defender who sees each roll and wants only to hold.

    The arguments and errors are as for `battle`. Rules in which the defender does not see the roll
    are played as if `dutch` were added.
    """
    terms = read_terms(picking(load_rules(rules)), fighting, leave, stop_at)
    question = read_battle(terms, attacker, defender)
    attackers, [(dice, defenders)] = question.attackers, question.battles()
    question.refuse_legacy("The pick of dice that best holds")
    check_states(attackers, question.battles())
    picks = None
    if dice.defender_picks == "best":
        steps, picks = best_defence(dice, terms.floor, attackers, defenders)
    else:
        steps = fixed_steps(dice)
    wins = _grid.win_chances(steps, terms.floor, attackers, defenders, 0)
    policy = DefencePolicy(question, steps, picks, wins)
    policy._state(None, None)  # this refuses a battle in which no roll is made
    return policy


def defend_roll(
    roll: Sequence[str],
    battle: tuple[str, str] | None,
    attacker: Sequence[str],
    defender: Sequence[str],
    rules: RulesLike,
    fighting: bool,
) -> Defence | DefencePolicy | Pick:
    """The `defend` command, for the terminal and the web alike."""
    faces = read_roll(roll)
    if battle is None:
        if fighting:
            raise InputError(
                "There are no armies to count. Give the battle's armies too.",
                argument="fighting",
                see_also=("battle",),
            )
        return defend(faces, attacker=attacker, defender=defender, rules=rules)
    sides = ":".join([battle[0], *attacker]), ":".join([battle[1], *defender])
    with blaming(argument="battle"):  # the modifiers are checked later, under their own names
        read_battle(Terms(load_rules(), fighting), *(side.partition(":")[0] for side in battle))
    policy = defence_policy(*sides, rules=rules, fighting=fighting)
    return policy.pick(faces) if faces else policy
