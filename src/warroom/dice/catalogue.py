"""Every preset and modifier, with what it does to a roll."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from warroom.dice.matchup import Outcomes, defender_gain, matchup
from warroom.dice.missiles import refuse_missiles
from warroom.errors import InputError
from warroom.rules.document import apply
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.modifiers import ROLES, SETTINGS, Role, suits_attacker
from warroom.rules.presets import PRESETS
from warroom.rules.values import Rules
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import fraction


class ListedRule(NamedTuple):
    name: str
    side: Role | None
    """None for a preset."""
    effect: str
    edition: str
    dice: str
    """The dice of a full roll, such as `3 v 2`."""
    outcomes: Outcomes
    """Empty if it contradicts the rules that it was listed under, or has missiles to fire."""

    def _row(self) -> dict[str, Any]:
        row: dict[str, Any] = dict(zip(self._fields[:-1], self, strict=False))
        for loser in ("attacker_loses", "defender_loses"):
            mean = sum(getattr(o, loser) * o.probability for o in self.outcomes)
            row[loser] = mean if self.outcomes else None
        return row


@dataclass(frozen=True, repr=False)
class RuleList(Result):
    """The presets and modifiers, each with its effect on one roll of all the dice."""

    presets: tuple[ListedRule, ...]
    modifiers: tuple[ListedRule, ...]
    assumed: str

    def to_dict(self) -> dict[str, Any]:
        def rows(entries: tuple[ListedRule, ...]) -> list[dict[str, Any]]:
            return [
                entry._row()
                | {"outcomes": [o._asdict() | {"fraction": fraction(o[2])} for o in entry.outcomes]}
                for entry in entries
            ]

        return {
            "presets": rows(self.presets),
            "modifiers": rows(self.modifiers),
            "assumed": self.assumed,
        }

    def to_csv(self) -> str:
        return records_as_csv([entry._row() for entry in self.presets + self.modifiers])

    def _report(self) -> Report:
        def grid(title: str, entries: list[ListedRule]) -> Grid:
            rows = [(e.name, e.dice, *_figures(e), e.effect) for e in entries]
            header = ("Name", "Dice", "Lost", "Killed", "Net", "Effect")
            return Grid(title, header, rows, text_columns=(0, 5))

        blocks: list[str | Grid] = [
            "The attacker's mean armies lost and killed in one roll of 3 dice against 2, or of "
            "as many as the rule allows.",
            grid("Presets of rules", list(self.presets)),
            grid("Attackers, as in 12:leader", [e for e in self.modifiers if e.side == "attacker"]),
            grid("Defenders, as in 5:bunker", [e for e in self.modifiers if e.side == "defender"]),
        ]
        return Report("Presets and modifiers", blocks, self.assumed)


def _figures(entry: ListedRule) -> tuple[str, ...]:
    if not entry.outcomes:
        return "-", "-", "-"
    row = entry._row()
    net = float(-defender_gain(entry.outcomes))
    return f"{row['attacker_loses']:.3f}", f"{row['defender_loses']:.3f}", f"{net:+.3f}"


def _full_roll(rules: Rules, role: Role, *modifiers: str) -> tuple[str, Outcomes]:
    try:
        dice = matchup(rules, *((modifiers, ()) if role == "attacker" else ((), modifiers)))
        refuse_missiles(dice.attacker, dice.defender)
        most, picks = (dice.attack_dice, dice.defence_dice), dice.defender_picks != "never"
        return ("{} v 1-{}" if picks else "{} v {}").format(*most), dice.outcomes(*most, picks)
    except InputError:
        return "-", ()


def _preset_roll(rules: Rules, changes: Mapping[str, Any]) -> tuple[str, Outcomes]:
    try:
        return _full_roll(apply(rules, changes), "attacker")
    except InputError:
        return "-", ()


def _modifiers(rules: Rules, role: Role) -> Iterator[ListedRule]:
    named = [
        (n, m.effect, m.edition) for n, m in rules.known_modifiers().items() if getattr(m, role)
    ]
    for name, setting in SETTINGS.items():
        if role == "attacker" and not suits_attacker(name):
            continue
        number = f"{setting.example:+}" if setting.least < 0 else setting.example
        named.append((f"{name}={number}", setting.effect, setting.edition))
    for name, effect, edition in named:
        yield ListedRule(name, role, effect, edition, *_full_roll(rules, role, name))


def list_rules(rules: RulesLike = None) -> RuleList:
    """Return a `RuleList` of every preset and modifier, each applied on top of `rules`."""
    table = load_rules(rules)
    assumed = (
        f"Each on top of {table.describe_dice()}. A defender who picks dice does so for the most "
        "gain on this roll."
    )
    modifiers = tuple(entry for role in ROLES for entry in _modifiers(table, role))
    presets = tuple(
        ListedRule(name, None, summary, "", *_preset_roll(table, changes))
        for name, (summary, changes) in PRESETS.items()
    )
    return RuleList(presets, modifiers, assumed)
