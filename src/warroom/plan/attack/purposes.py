"""What each order of a script is for, so that no printed step is at odds with another."""

from collections.abc import Sequence

from warroom.plan.asking import some
from warroom.plan.attack.aims import has_the_land
from warroom.plan.attack.columns import SOFTEN, SOURCE, TARGET
from warroom.plan.attack.problem import Problem

Row = tuple[int, ...]


def prizes(problem: Problem) -> set[int]:
    """The cells that are worth taking for their own sake, and not only as a way to others."""
    pictured = problem.card_states.pictures if problem.card_states else ()
    cells = {c for c, t in enumerate(problem.territories) if problem.goal[c] or t in pictured}
    return cells | {c for aim in problem.aims for quota in aim for c in quota.among}


def leading_somewhere(rows: Sequence[Row], problem: Problem) -> list[int]:
    """The numbers of the rows that take a prize, or open the way for a later row that does."""
    useful, kept = prizes(problem), []
    for n in reversed(range(len(rows))):
        if rows[n][TARGET] in useful:
            useful.add(rows[n][SOURCE])
            kept.append(n)
    return kept[::-1]


def _reaches_goal(problem: Problem, taken: set[int]) -> bool:
    if problem.aims:
        return has_the_land(taken | {c for c, own in enumerate(problem.own) if own}, problem.aims)
    return sum(problem.goal[c] for c in taken) >= problem.needed


def conditions(rows: Sequence[Row], problem: Problem, names: Sequence[str]) -> list[str]:
    """When each row is still needed, in words. It is blank if no earlier row can do its job.

    A march is a second try too, if all that it leads to may have fallen before it begins.
    """
    tried = [{row[TARGET] for row in rows[:n] if not row[SOFTEN]} for n in range(len(rows))]
    prized = prizes(problem)
    ends: dict[int, set[int]] = {}
    found = [""] * len(rows)
    for n in reversed(range(len(rows))):
        t = rows[n][TARGET]
        if t in tried[n] or t in prized:
            ends[n] = {t}
        else:
            onward = [m for m in range(n + 1, len(rows)) if rows[m][SOURCE] == t]
            ends[n] = {end for m in onward for end in ends[m]} or {t}
        if ends[n] <= tried[n]:
            found[n] = f"{some([names[c] for c in sorted(ends[n])], 'or')} still stands"
        elif tried[n] and _reaches_goal(problem, tried[n]):
            found[n] = "the goal is not yet met"
    return found
