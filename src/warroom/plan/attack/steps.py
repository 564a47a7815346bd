"""A plan as steps that a person can follow to the letter.

A policy may change its mind after every roll. So its usual lines of play are written out as
scripts, and the best of those is tuned until it also copes with the usual mishaps.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from statistics import median_low, mode
from typing import NamedTuple

from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._script import Done, Script
from warroom.plan.attack._tuning import Tuner, measure, trial_work
from warroom.plan.attack.columns import ALL_DICE, SHARES, SOFTEN, SOURCE, TARGET
from warroom.plan.attack.problem import Problem
from warroom.plan.attack.purposes import Row, conditions, leading_somewhere, prizes
from warroom.plan.attack.runs import Assault, Run, winning_runs
from warroom.plan.attack.search import SECOND, BestPlay
from warroom.show.words import counted

_LINES = 6
_TRIALS = 400
_RARE, _USUAL = 0.005, 0.75
_LONG_SHOT, _SURE = 0.03, 0.9995
_LONGEST_RACE = 8_000
_ROOMY, _RESTARTS = 500_000, 7
"""If the work allows `_ROOMY` trials, tuning starts afresh up to `_RESTARTS` times."""
_CLOSE = 0.003
_SPENT = 3
"""An assault that ends with more armies than this was broken off on purpose."""


class AttackStep(NamedTuple):
    """One attack of a plan. Its counts of armies are medians over the turns that succeed."""

    source: str
    target: str
    armies: int
    """The armies on the source when the attack begins."""
    defenders: int | None
    """None if the fog hides them."""
    stop_at: int | None
    """The armies on the source at which to break off, if not at the last."""
    soften: bool
    """Whether it is only to wear the target down, and never to take it."""
    last_dice: int | None
    """The dice against the last defender, if fewer than are allowed."""
    move_in: int | None
    """The armies that move in, or None if this attack seldom conquers."""
    stay: int | None
    """The armies then left on the source."""
    share: float
    """The part of those turns in which this attack is made."""
    text: str
    """The step in words."""


def in_fog(step: AttackStep) -> AttackStep:
    """The step without its count of defenders, which was only a guess."""
    text = step.text.replace(f"{step.target} ({step.defenders:,})", f"{step.target} (unseen)")
    return step._replace(defenders=None, text=text)


class Instructions(NamedTuple):
    steps: tuple[AttackStep, ...]
    win: float | None
    """The chance if they are followed to the letter. None for a long shot."""


def _row(key: tuple[int, int, int], made: Sequence[Assault], helps: bool, problem: Problem) -> Row:
    source, target, _ = key
    defence_dice = problem.tables[0][problem.ground[target]].defence_dice
    fewest = median_low(assault.armies for assault in made) - 1
    if not made[0].moved:
        stop_at = median_low(assault.ended_with for assault in made) if helps else 1
        few = median_low(assault.defenders for assault in made) <= defence_dice
        return source, target, 0, ALL_DICE, min(stop_at, fewest), 2 if few else 1
    held_back = [assault.dice for assault in made if assault.held_back]
    last_dice = min(median_low(held_back), ALL_DICE) if 2 * len(held_back) > len(made) else ALL_DICE
    keep = median_low(
        round(SHARES * (assault.ended_with - 1) / (assault.ended_with - 1 + assault.moved))
        for assault in made
    )
    if keep and sum(assault.least for assault in made) > len(made) * _USUAL:
        keep = SHARES
    slider = min(median_low(assault.slider for assault in made), fewest)
    return source, target, keep, last_dice, slider, 0


def _conquests(run: Run) -> tuple[tuple[int, int, int], ...]:
    return tuple(key for key, assault in run.items() if assault.moved)


def _wears(key: tuple[int, int, int], runs: Sequence[Run]) -> bool:
    """Whether an assault usually meets enough defenders to wear down without a conquest."""
    return median_low(run[key].defenders for run in runs if key in run) > 1


def _lines(runs: Sequence[Run], problem: Problem) -> Iterator[tuple[list[Row], list[list[Done]]]]:
    """The commonest sequences of conquests, with the wearing down that is usual before each."""
    for line, _ in Counter(map(_conquests, runs)).most_common(_LINES):
        alike = [run for run in runs if _conquests(run) == line]
        counts = Counter(key for run in alike for key in run)
        keys = [key for key in counts if 2 * counts[key] > len(alike) and key[2] < len(line)]
        keys = [key for key in keys if key in line or _wears(key, alike)]
        keys.sort(key=lambda key: (key[2], key in line))
        rows = [
            _row(key, [run[key] for run in alike if key in run], key[0] != line[key[2]][0], problem)
            for key in keys
        ]
        made = [[(n, run[key]) for n, key in enumerate(keys) if key in run] for run in alike]
        done = [[(n, a.armies, a.defenders, a.moved, a.ended_with) for n, a in m] for m in made]
        yield rows, done


def _merged(runs: Sequence[Run], problem: Problem) -> list[Row]:
    """One list that has the attacks of all the runs, so also those that make up for bad luck."""
    merged: list[tuple[int, int, bool]] = []
    made: dict[tuple[int, int, bool], list[Assault]] = {}
    usual = Counter(map(_conquests, runs))
    for run in sorted(runs, key=lambda run: -usual[_conquests(run)]):
        before = len(merged)
        for (source, target, _), assault in reversed(run.items()):
            if assault.moved or (assault.ended_with > _SPENT and assault.defenders > 1):
                key = source, target, not assault.moved
                if key not in made:
                    merged.insert(before, key)
                made.setdefault(key, []).append(assault)
                before = min(before, merged.index(key))
    return [_row(key, made[key], False, problem) for key in merged]


def _step(
    row: Row,
    done: Sequence[Done],
    share: float,
    condition: str,
    names: Sequence[str],
    balanced: bool,
) -> AttackStep:
    s, t, keep, last_dice, stop_at, soften = row
    armies, defenders = (median_low(each[column] for each in done) for column in (1, 2))
    standing = f"{names[t]} still stands"
    way = f"{names[t]} ({defenders:,}) from {names[s]} ({armies:,})"
    if share < _USUAL:
        condition = condition or standing
        what = "it" if condition == standing else names[t]
        text = f"If {condition} and you can, attack {what} from {names[s]}"
    else:
        text = f"If {condition}, attack {way}" if condition else f"Attack {way}"
    spares = not soften and last_dice != ALL_DICE
    blitz = balanced and not soften and not spares
    if balanced:
        text += " in a blitz" if blitz else " one roll at a time"
    if stop_at > 1 and blitz:
        text += f", with the slider at all but {stop_at:,} (about {armies - stop_at:,})"
    elif stop_at > 1:
        text += f" while you have more than {stop_at:,} there"
    won = [each for each in done if each[3]]
    move_in, stay = (median_low(each[n] for each in won) if won else None for n in (3, 4))
    if spares:
        text += f", with {counted(last_dice, 'die', 'dice')} against a last defender"
    if soften == 1:
        text += ", but stop before any roll that could take it"
    elif soften:
        text += " until it has 1 left, with too few dice to take it"
    elif keep in (0, SHARES):
        text += "; move in as few as you may" if keep else "; move in all you can"
    else:
        text += f"; move in {1 - keep / SHARES:.0%} of those that can"
        text += f" (about {move_in:,})" if move_in else ""
    limits = stop_at if stop_at > 1 else None, bool(soften), last_dice if spares else None
    return AttackStep(
        names[s], names[t], armies, defenders, *limits, move_in, stay, share, text + "."
    )


def _told(
    rows: Sequence[Row],
    turns: list[list[Done]],
    names: Sequence[str],
    problem: Problem,
    fixed: int | None = None,
) -> tuple[AttackStep, ...]:
    """The rows that these turns used, as steps. Those past the first `fixed` suit any stack."""
    done: list[list[Done]] = [[] for _ in rows]
    for turn in turns:
        for each in turn:
            done[each[0]].append(each)
    used = [n for n, made in enumerate(done) if made]
    used = [used[at] for at in leading_somewhere([rows[n] for n in used], problem)]
    steps = []
    for n, when in zip(used, conditions([rows[n] for n in used], problem, names), strict=True):
        step = _step(rows[n], done[n], len(done[n]) / len(turns), when, names, problem.balanced)
        if fixed is not None and n >= fixed:
            step = step._replace(text=f"{step.text} Use another stack if it is better placed.")
        steps.append(step)
    return tuple(steps)


def to_stand(problem: Problem) -> tuple[int, ...]:
    """The armies that steps leave on each cell. An exact policy needs no such rule of thumb."""
    keep = list(problem.keep)
    for among, need, armies in problem.aims[0] if len(problem.aims) == 1 else ():
        for c in among if need == len(among) else ():
            keep[c] = max(keep[c], armies)
    return tuple(keep)


def _tuned(
    field: Battlefield, starts: Sequence[Sequence[Row]], found: BestPlay, allowed: int
) -> tuple[Script, int]:
    """The best script from these starts, and the work that one trial of it takes."""
    best, spare, script = (Script(field) for _ in range(3))
    best.write(starts[0], found.placed)
    per_trial = trial_work(best)
    dice = count(0, _LONGEST_RACE)

    def tuner(orders: Script, work: int) -> Tuner:
        trials = min(max(work // per_trial, 48), _LONGEST_RACE)
        return Tuner(orders, spare, [False] * field.size, trials, next(dice))

    def is_close() -> bool:
        trials, wins, _ = measure(best, allowed // 50, 100, 40_000)
        return wins / trials > found.win - _CLOSE

    first = tuner(best, allowed // 200)
    for rows in starts[1:]:
        script.write(rows, found.placed)
        first.offer(script, 0)
    if len(starts[0]) == 1 and all(rows == starts[0] for rows in starts):
        return best, per_trial  # the policy only ever makes this one attack
    if allowed < _ROOMY * per_trial:
        for races in (300, 100):
            tuner(best, allowed // (2 * races)).improve(allowed // 5)
        return best, per_trial
    tuner(best, allowed // 1000).improve(min(allowed // 20, 60_000 * per_trial))
    for rows in islice(cycle(starts), _RESTARTS):
        if is_close():
            break
        script.write(rows, found.placed)
        for races in (2000, 600):
            tuner(script, allowed // races).improve(allowed // (2 * _RESTARTS + 4))
        script.write([*script.rows(), *_left_unsaid(script, _TRIALS // 2)], found.placed)
        tuner(best, allowed // 100).offer(script, 0)
    return best, per_trial


def _left_unsaid(script: Script, looks: int) -> list[Row]:
    """Orders for the conquests that are usually made after the script's own orders run out."""
    wins, problem = len(script.successes(looks)), script.field.problem
    unsaid = [(source, target, stayed) for _, source, target, stayed in sorted(script.unsaid)]
    held = {c for c, own in enumerate(problem.own) if own}
    held |= {row[TARGET] for row in script.rows() if not row[SOFTEN]}
    rows: list[Row] = []

    def add_usual(ways: list[tuple[int, int, bool]]) -> int:
        source, target, stayed = mode(ways)
        rows.append((source, target, SHARES * stayed, ALL_DICE, 1, 0))
        held.add(target)
        return target

    counts = Counter(target for _, target, _ in unsaid)
    waiting = [target for target, made in counts.items() if 2 * made > wins]
    for target in waiting * 2:  # one may come within reach only through a later one
        ways = [way for way in unsaid if way[1] == target and way[0] in held]
        if ways and all(row[TARGET] != target for row in rows):
            add_usual(ways)
    # Where the turns part ways, no conquest is usual, and a march would stop short of any goal.
    prized, told = prizes(problem), [*script.rows(), *rows]
    sources = {row[SOURCE] for row in told}
    for end in [row[TARGET] for row in told if not row[SOFTEN] and row[TARGET] not in sources]:
        while end not in prized:
            open_ways = [way for way in unsaid if way[1] in prized or way[1] not in held]
            if not (ways := [way for way in open_ways if way[0] == end]):
                break
            end = add_usual(ways)
    return rows


def steps_of(found: BestPlay, names: Sequence[str], effort: float) -> Instructions:
    """The steps that come closest to the policy. `names` are those of the problem's cells."""
    policy, problem = found.policy, found.policy.field.problem
    runs = winning_runs(found, effort)
    lines = list(_lines(runs, problem))
    if not lines or not lines[0][0] or found.win < _LONG_SHOT:
        return Instructions(_told(*lines[0], names, problem) if lines else (), None)
    starts = [rows for rows, _ in lines]
    starts.insert(1, _merged(runs, problem))
    allowed = int(min(effort, 5) * SECOND)
    if found.win > _SURE:  # nothing is left to gain
        starts, allowed = starts[:1], min(allowed, SECOND // 200)
    field = policy.field
    if (keep := to_stand(field.problem)) != tuple(field.problem.keep):
        field = Battlefield(field.problem._replace(keep=keep))
    best, per_trial = _tuned(field, starts, found, allowed)
    script = Script(field)
    looks = min(max(allowed // (20 * per_trial), 60), _TRIALS)
    turns = best.successes(looks)
    used = Counter(each[0] for turn in turns for each in turn)
    usual = [row for n, row in enumerate(best.rows()) if used[n] > _RARE * len(turns)]
    script.write(usual, found.placed)
    trials, wins, _ = measure(script, allowed // 10, 100, 40_000)
    source, target, _ = next(iter(runs[0]))
    if found.optimal and usual and usual[0][:2] != (source, target):
        # Tuning drops an attack that gains little, but a proven opening is worth its line.
        opening = source, target, 0, ALL_DICE, 1, 0
        script.write([opening, *usual], found.placed)
        if (more := measure(script, 0, trials, trials)[1]) >= wins:
            usual, wins = [opening, *usual], more
        script.write(usual, found.placed)
    # Once the orders run out, the dice decide which stack goes on, so these steps suit any stack.
    rows = [*usual, *_left_unsaid(script, looks)]
    kept = leading_somewhere(rows, problem)
    fixed = [rows[n] for n in kept if n < len(usual)]
    if fixed != usual:
        script.write(fixed, found.placed)
        wins = measure(script, 0, trials, trials)[1]
    script.write([rows[n] for n in kept], found.placed)
    turns = script.successes(looks)
    if not (steps := _told(script.rows(), turns, names, problem, len(fixed))):
        return Instructions(_told(*lines[0], names, problem), None)
    return Instructions(steps, wins / trials)
