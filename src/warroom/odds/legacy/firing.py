"""Fire or hold: what a missile is worth against the dice on the table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from warroom.dice.hands import Hand, hands
from warroom.dice.matchup import Matchup
from warroom.dice.missiles import MISSILE, loss_grid
from warroom.errors import InputError
from warroom.odds.certainty import settled_percent
from warroom.odds.defence import RollLike, dice_words, hand_text, read_roll
from warroom.odds.legacy._solver import Solver
from warroom.odds.legacy.route import LegacyRoute, solve
from warroom.odds.legacy.tree import ATTACKER, DEFENDER, Choice, Ending, Node, shots, uses_spent
from warroom.odds.question import Question, read_campaign, read_terms
from warroom.reading import Count
from warroom.rules.loading import RulesLike
from warroom.rules.modifiers import Dice, attacker_wins_ties
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import counted


class Shot(NamedTuple):
    """One side's choice. The chances are the attacker's, with the best play from then on."""

    action: Literal["fire", "hold"]
    win_if_fire: float
    win_if_hold: float


@dataclass(frozen=True, repr=False)
class MissileAdvice(Result):
    """Whether to fire a missile at the roll on the table."""

    attacker: Shot | None
    """The attacker is asked first. None if it has no missile."""
    defender: Shot | None
    """The defender's choice once the attacker has held. None if it has no missile."""
    win: float
    """The attacker's chance of taking every territory, with the best play from here."""
    attacker_fires: int
    """The missiles that the attacker fires at this roll in all, if both sides play best."""
    defender_fires: int
    attacker_loses: int
    """What the roll then costs the attacker."""
    defender_loses: int
    assumed: str
    _title: str
    _rows: tuple[tuple[str, ...], ...]
    """Each side's choice in words, where a certainty reads as one."""

    def _shots(self) -> Iterator[tuple[str, Shot]]:
        sides = ("attacker", self.attacker), ("defender", self.defender)
        return ((role, shot) for role, shot in sides if shot)

    def _verdict(self) -> str:
        if self.attacker and self.attacker.action == "fire":
            return "the attacker fires"
        return ", and ".join(f"the {role} {shot.action}s" for role, shot in self._shots())

    def to_dict(self) -> dict[str, Any]:
        answer = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return answer | {role: shot._asdict() for role, shot in self._shots()}

    def to_csv(self) -> str:
        """A row for each side that has a missile."""
        return records_as_csv([{"side": role, **shot._asdict()} for role, shot in self._shots()])

    def _report(self) -> Report:
        header = ("Side", "If it fires", "If it holds", "Better")
        grid = Grid("The attacker's chance to win", header, list(self._rows), text_columns=(0, 3))
        ending = (
            f"With the best play the attacker fires {counted(self.attacker_fires, 'missile')} and "
            f"the defender {self.defender_fires}. The attacker then loses {self.attacker_loses}, "
            f"and the defender {self.defender_loses}."
        )
        if self.attacker and self.defender:
            ending += " The defender's row is for when the attacker has held."
        return Report(f"{self._title}: {self._verdict()}", [grid, ending], self.assumed)


def shown_faces(dice: Dice, rolled: int) -> list[int]:
    """What a side's dice can show after bonuses, or after a missile."""
    return sorted({MISSILE, *(face for hand in hands(dice, rolled, rolled) for face in hand)})


def most_dice(question: Question) -> tuple[int, int]:
    """Those of the attacker and of the defender, in the first roll."""
    dice, defenders = question.battles()[0]
    return min(question.attackers, dice.attack_dice), min(defenders, dice.defence_dice)


def _read_hand(roll: RollLike, dice: Dice, most: int, argument: str) -> Hand:
    hand = tuple(sorted(read_roll(roll, f"One of the {argument} dice", argument), reverse=True))
    if not 1 <= len(hand) <= most:
        raise InputError(
            f"Give every die of the {argument}. It may roll {dice_words(most)} here, and "
            f"{len(hand)} were given.",
            argument=argument,
        )
    faces = shown_faces(dice, len(hand))
    if not set(hand) <= set(faces):
        raise InputError(
            f"The {argument} dice cannot show {hand_text(hand)}. With any bonus added, they run "
            f"from {faces[0]} to {faces[-1]}.",
            argument=argument,
        )
    return hand


def check_firing(question: Question) -> None:
    dice = question.matchups[0]
    if not any(dice.missiles):
        raise InputError(
            "Neither side has a missile to fire in this battle. Give one to either side, as in "
            "10:missiles=1.",
            argument="attacker",
        )
    if question.attackers <= question.terms.floor or not dice.allows(*most_dice(question)):
        raise InputError("No roll is made here: the attack has ended.", argument="attacker")


class _Exchange:
    """The missiles that can be fired at one roll, and the chances that they lead to."""

    def __init__(self, question: Question, dice: Matchup, attack: Hand, defence: Hand) -> None:
        # Fewer than three dice kill without wear, and so reach states that a full attack cannot.
        fewer_dice = len(attack) < most_dice(question)[0]
        sieges, solver = solve(question, whole=fewer_dice)
        self.solver: Solver = solver
        self.question, self.route = question, LegacyRoute(sieges)
        self.rows: list[tuple[str, ...]] = []
        self.armies = question.attackers, question.defenders[0].number
        self.pairs = pairs = min(len(attack), len(defence))
        wins_ties = attacker_wins_ties(dice.attacker, dice.defender)
        self.grid = loss_grid(attack[:pairs], defence[:pairs], wins_ties)
        self.uses = uses_spent(dice, len(attack))
        self.missiles = dice.missiles

    def after(self, mine: int, theirs: int) -> Node:
        """The choices left after so many shots by the attacker and by the defender."""
        most_mine, most_theirs = self.missiles
        within = tuple(row[: most_theirs + 1] for row in self.grid[: most_mine + 1])
        return shots(within, self.pairs, self.uses, mine, theirs)

    def _place(self, end: Ending) -> int:
        (a, d), layers = self.armies, self.solver.layers
        return self.solver.row(layers.count - 1 - layers.drop(end), a - end.lost) + d - end.killed

    def win(self, end: Ending) -> float:
        return self.solver.states.win(self._place(end))

    def win_text(self, end: Ending) -> str:
        return settled_percent(
            self.win(end), lambda lucky: self.route.extremes(self.question, lucky, end)[-1] > 0
        )

    def prefers(self, side: int, other: Ending, usual: Ending) -> bool:
        return self.solver.states.prefers(side, self._place(other), self._place(usual))

    def best(self, node: Node) -> Ending:
        if isinstance(node, Ending):
            return node
        assert isinstance(node, Choice)
        usual, other = self.best(node.usual), self.best(node.other)
        return other if self.prefers(node.side, other, usual) else usual

    def shot(self, side: int, node: Node) -> tuple[Shot, Node]:
        """A side's choice at the start of `node`, and what is left if it holds. It adds a row."""
        fired = self.best(self.after(int(side == ATTACKER), int(side == DEFENDER)))
        asked = isinstance(node, Choice) and node.side == side
        rest = node.other if isinstance(node, Choice) and asked else node
        held = self.best(rest)
        fires = asked and not self.prefers(side, held, fired)
        shot = Shot("fire" if fires else "hold", self.win(fired), self.win(held))
        role = "Attacker" if side == ATTACKER else "Defender"
        self.rows.append((role, self.win_text(fired), self.win_text(held), shot.action))
        return shot, rest


def advise_firing(question: Question, attack: RollLike, defence: RollLike) -> MissileAdvice:
    check_firing(question)
    dice, (most_attack, most_defence) = question.matchups[0], most_dice(question)
    mine = _read_hand(attack, dice.attacker, most_attack, "attack")
    theirs = _read_hand(defence, dice.defender, most_defence, "defence")
    exchange = _Exchange(question, dice, mine, theirs)
    start = exchange.after(0, 0)
    attacker, held = exchange.shot(ATTACKER, start) if dice.attacker.missiles else (None, start)
    defender = exchange.shot(DEFENDER, held)[0] if dice.defender.missiles else None
    end = exchange.best(start)
    return MissileAdvice(
        attacker,
        defender,
        exchange.win(end),
        end.attacker_fires,
        end.defender_fires,
        end.lost,
        end.killed,
        f"{question.describe()} The dice given include their bonuses.",
        f"At {question.title()}, after {hand_text(mine)} against {hand_text(theirs)}",
        tuple(exchange.rows),
    )


def missile_advice(
    attacker: Count,
    defenders: Iterable[Count] | Count,
    attack: RollLike,
    defence: RollLike,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
) -> MissileAdvice:
    """Return the `MissileAdvice` for a roll: `missile_advice("10:missiles=1", 8, "5-2-1", "4-3")`.

    The armies, the missiles and a fortification's uses are those from before the roll is settled.
    `attack` and `defence` are all the dice that each side rolled, with any bonuses added. After a
    shot, ask again with that die as a 6 and one missile fewer. The other arguments and the errors
    are as for `campaign`; dice that cannot have been rolled also raise `InputError`.
    """
    terms = read_terms(rules, fighting, leave, stop_at, by_hand=True)
    return advise_firing(read_campaign(terms, attacker, defenders), attack, defence)
