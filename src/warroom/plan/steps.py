"""A policy as steps for a person: what it usually does in the turns that succeed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean, median_low
from typing import NamedTuple

from warroom.plan._orders import Orders
from warroom.plan.columns import SOFTEN, SOURCE, STOP_AT, TARGET
from warroom.plan.runs import Assault, Run, winning_runs
from warroom.plan.search import Found
from warroom.show.words import counted

_RARE, _OFTEN, _USUAL = 0.04, 0.3, 0.75

Way = tuple[int, int]


class Step(NamedTuple):
    """One attack of a plan. Its numbers are the medians over turns that succeed this way."""

    source: str
    target: str
    armies: int
    """On the source when the attack begins."""
    defenders: int
    stop_at: int | None
    """The armies on the source at which to break off, if the attack usually does."""
    down_to: int | None
    """The defenders at which to break off, if the attack is only to wear them down."""
    last_dice: int | None
    """The dice for the roll that conquers, if that is usually fewer than are allowed."""
    move_in: int | None
    """None if this attack seldom conquers."""
    stay: int | None
    """The armies then left on the source."""
    share: float
    """The part of those turns in which this attack is made."""
    text: str
    """The step in words."""


class _Draft(NamedTuple):
    way: Way
    made: list[Assault]
    share: float
    stop_at: int
    soften: bool


def _made(runs: Sequence[Run]) -> dict[Way, list[Assault]]:
    made = defaultdict(list)
    for run in runs:
        for way, assault in {key[:2]: assault for key, assault in run.items()}.items():
            made[way].append(assault)
    return made


def _of_orders(orders: Orders, runs: Sequence[Run]) -> list[_Draft]:
    """The orders that matter, in their own sequence; then the last resort, where it is common."""
    made = _made(runs)
    rows: dict[Way, tuple[int, ...]] = {}
    for row in orders.rows():
        rows.setdefault((row[SOURCE], row[TARGET]), row)
    drafts = [
        _Draft(way, made[way], len(made[way]) / len(runs), row[STOP_AT], bool(row[SOFTEN]))
        for way, row in rows.items()
        if len(made[way]) >= _RARE * len(runs)
    ]
    rest = [way for way in made if way not in rows and len(made[way]) >= _OFTEN * len(runs)]
    rest.sort(key=lambda way: mean(assault.began for assault in made[way]))
    return drafts + [_Draft(way, made[way], len(made[way]) / len(runs), 1, False) for way in rest]


def _conquests(run: Run) -> tuple[tuple[int, int, int], ...]:
    return tuple(key for key, assault in run.items() if assault.moved)


def _main_line(runs: Sequence[Run]) -> list[_Draft]:
    """The commonest sequence of conquests, each after the wearing down that usually comes first."""
    [(line, _)] = Counter(map(_conquests, runs)).most_common(1)
    alike = [run for run in runs if _conquests(run) == line]
    drafts = []
    for conquest in line:
        keys = Counter(key for run in alike for key in run if key[2] == conquest[2])
        for key in sorted(keys, key=lambda key: key == conquest):
            if keys[key] > len(alike) / 2:
                made = [run[key] for run in alike if key in run]
                helps = key != conquest and key[0] != conquest[0]
                stop_at = median_low(assault.ended_with for assault in made) if helps else 1
                drafts.append(_Draft(key[:2], made, 1.0, stop_at, key != conquest and not helps))
    return drafts


def _moving_in(won: Sequence[Assault], move_in: int, stay: int) -> str:
    if stay == 1:
        return "; move in all you can"
    if sum(assault.least for assault in won) > len(won) * _USUAL:
        return "; move in as few as you may"
    return f"; move in about {move_in:,} and leave {stay:,}"


def _step(draft: _Draft, names: Sequence[str]) -> Step:
    (s, t), made, share, stop_at, soften = draft
    armies = median_low(assault.armies for assault in made)
    defenders = median_low(assault.defenders for assault in made)
    won = [assault for assault in made if assault.moved]
    text = f"Attack {names[t]} ({defenders:,}) from {names[s]} ({armies:,})"
    if share < _USUAL:
        text = f"If {names[t]} still stands, attack it from {names[s]} if you can"
    down_to = None
    if soften and len(won) < len(made) / 2:
        down_to = max(min(median_low(assault.down_to for assault in made), defenders - 1), 1)
        text += f", only to wear it down to about {down_to:,}"
    if stop_at > 1:
        text += f", until you have {stop_at:,} left there"
    last_dice = move_in = stay = None
    if len(won) >= len(made) * _OFTEN:
        if sum(assault.held_back for assault in won) > len(won) / 2:
            last_dice = median_low(assault.dice for assault in won if assault.held_back)
            text += f", with {counted(last_dice, 'die', 'dice')} against the last defender"
        move_in = median_low(assault.moved for assault in won)
        stay = median_low(assault.ended_with for assault in won)
        text += _moving_in(won, move_in, stay)
    stop = stop_at if stop_at > 1 else None
    numbers = armies, defenders, stop, down_to, last_dice, move_in, stay
    return Step(names[s], names[t], *numbers, share, text + ".")


def _in_sequence(drafts: list[_Draft], own: Sequence[bool]) -> list[_Draft]:
    """No step comes before the first that attacks its source."""
    held = {c for c, mine in enumerate(own) if mine}
    ordered = []
    while draft := next((draft for draft in drafts if draft.way[0] in held), None):
        drafts.remove(draft)
        ordered.append(draft)
        held.add(draft.way[1])
    return ordered


def steps_of(found: Found, names: Sequence[str]) -> tuple[Step, ...]:
    """`names` are those of the problem's cells."""
    policy = found.policy
    runs = winning_runs(found)
    if not runs:
        return ()
    drafts = _of_orders(policy, runs) if isinstance(policy, Orders) else _main_line(runs)
    return tuple(_step(draft, names) for draft in _in_sequence(drafts, policy.field.problem.own))
