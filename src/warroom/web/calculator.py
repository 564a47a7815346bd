"""What the calculator page shows, ready to draw: the page itself holds no rules and no sums."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import warroom
from warroom.dice.matchup import WEARING_DICE, Seen, defender_gain
from warroom.errors import InputError, TooMuchWorkError
from warroom.odds.campaign import solve_or_play
from warroom.odds.defence import dice_words, find_roll, read_roll
from warroom.odds.need import fewest_attackers, read_keep
from warroom.odds.question import Question, read_defenders
from warroom.odds.report import summary, survivor_rows
from warroom.odds.result import Odds
from warroom.odds.rolls import OddsAfterRolls
from warroom.rules.modifiers import (
    MODIFIERS,
    MOST_DICE,
    ROLES,
    SETTINGS,
    Modifier,
    Setting,
    suits_attacker,
    with_uses,
)
from warroom.rules.sides import Side, read_side
from warroom.show.report import Report
from warroom.show.words import armies, counted
from warroom.web.refusal import RefusedError
from warroom.web.request import Json, Request, blamed

MOST_TABLE = 60
_TOO_MUCH = "This is past the limit on work for one answer. Try a smaller number."

_COUNTED = {"fortification": MODIFIERS["fortification"].defender.fortification, "missiles": 1}
"""The modifiers whose chips have a number, each with the number that it starts at."""

_EDITIONS = (
    # key, label, the edition whose modifiers are offered, presets, blitz
    ("classic", "Classic", "", "", False),
    ("legacy", "Legacy", "Legacy", "", False),
    ("global", "Global Domination", "Global Domination", "", False),
    ("blitz", "Balanced Blitz", "Global Domination", "", True),
    ("rings", "Lord of the Rings", "Lord of the Rings", "", False),
    ("2210", "2210 A.D.", "2210 A.D.", "", False),
    ("2008", "2008 edition", "2008", "", False),
    ("risiko", "Risiko", "", "risiko", False),
    ("risiko-tournament", "Risiko tournament", "", "risiko-tournament", False),
    ("dutch", "Dutch: sees the roll", "", "dutch", False),
    ("dominating12", "Dominating12 balanced", "", "dominating12-balanced", False),
)


def editions() -> list[Json]:
    """The page's menu. It is written into the page, so that the form works before Python loads."""
    known: dict[str, Setting | Modifier] = {**SETTINGS, **MODIFIERS}
    return [
        {"key": key, "label": label, "rules": rules, "blitz": blitz, "counted": _COUNTED}
        | {
            role: {
                name: modifier.effect
                for name, modifier in known.items()
                if modifier.edition == source and (role == "defender" or suits_attacker(name))
            }
            for role in ROLES
        }
        for key, label, source, rules, blitz in _EDITIONS
    ]


@contextmanager
def _placing(otherwise: str, **fields: str) -> Iterator[None]:
    """Turn the library's arguments in an error into the page's `fields`.

    An error that names no argument, such as a limit on size, stands by the field `otherwise`.
    """
    try:
        yield
    except InputError as error:
        at_fault, *others = (
            fields.get(n, n) for n in (error.argument or otherwise, *error.see_also)
        )
        raise RefusedError(400, str(error), field=at_fault, see_also=others) from None
    except TooMuchWorkError:
        raise RefusedError(422, _TOO_MUCH, field=otherwise) from None


def _largest(question: Question, slots: Sequence[str]) -> str:
    """The field with the most armies, which is the one to blame for a question's size."""
    sizes = {"armies": question.attacker.number}
    for place, text in enumerate(slots):
        if text.partition(":")[0].strip():
            sizes[f"vs.{place}"] = read_defenders(text)[0].number
    return max(sizes, key=sizes.__getitem__)


def _placing_battle(question: Question) -> AbstractContextManager[None]:
    """`_placing` for a tab that shows only the first territory."""
    larger = _largest(question, [str(question.defenders[0])])
    return _placing(larger, attacker="armies", defender="vs.0")


def _typed(request: Request, name: str) -> str:
    """A field's text. The complaint stands by the field, and so does not name it."""
    text = request.text(name) or ""
    if not text.partition(":")[0].strip():
        raise InputError("Type a number here.", argument=name)
    return text


def _question(request: Request) -> Question:
    _typed(request, "armies")
    return request.question()


def _written(number: int, side: Side) -> str:
    return ":".join([str(number), ",".join(side.modifiers)]).rstrip(":")


def _most_pairs(question: Question) -> int:
    """The most dice that the next roll can compare: 0 if the attack goes no further."""
    dice = question.matchups[0]
    attack = min(question.attackers, dice.attack_dice)
    defence = min(question.defenders[0].number, dice.defence_dice)
    rolls_on = question.attackers > question.terms.floor and dice.allows(attack, defence)
    return min(attack, defence) if rolls_on else 0


def _after(question: Question, lost: int, killed: int) -> Json:
    """The question that remains once a real roll has cost these armies."""
    terms, (first, *route), matchups = question.terms, question.defenders, question.matchups
    stack, news = question.attacker.number - lost, f"You lost {lost}, and they lost {killed}."
    if killed < first.number:
        dice, modifiers = matchups[0], first.modifiers
        if dice.uses and min(question.attackers, dice.attack_dice) >= WEARING_DICE:
            modifiers = with_uses(modifiers, dice.uses - 1, terms.rules.known_modifiers())
            news += f" After three attack dice, {counted(dice.uses - 1, 'use')} to go."
        route.insert(0, Side(first.number - killed, modifiers))
    else:
        stack, matchups = question.attackers - lost, matchups[1:]
        news = f"Territory taken! {stack:,} can move in."
        if route:
            stack = max(stack - terms.leave + terms.behind, 0)
    rest = question.with_armies(stack)._replace(defenders=tuple(route), matchups=matchups)
    ended = None
    if not route:
        ended = "won"
    elif not _most_pairs(rest):
        ended = "halted" if rest.attackers > 0 else "lost"
    return {
        "lost": lost,
        "killed": killed,
        "news": news,
        "armies": _written(stack, question.attacker),
        "vs": [_written(side.number, side) for side in route] or ["0"],
        "ended": ended,
    }


def _next_rolls(question: Question) -> list[Json]:
    """Either side may roll fewer dice than it could, so every number of pairs is offered."""
    return [
        _after(question, lost, pairs - lost)
        for pairs in range(_most_pairs(question), 0, -1)
        for lost in range(pairs + 1)
    ]


def _chance(odds: Odds, share: float, exact: str) -> str:
    """A simulation's `share` is marked as an estimate, even where every trial agreed."""
    return f"≈{share:.1%}" if odds.trials else exact


def _survivors(odds: Odds, keep: int) -> Iterator[Json]:
    groups = odds.survivors._groups(30)
    for group, (label, size, at_least) in zip(groups, survivor_rows(odds, groups), strict=True):
        if group.low:
            at_least = _chance(odds, group.at_least, at_least)
        yield {
            "cells": [label, _chance(odds, group.probability, size), at_least],
            "size": group.probability,
            "failed": not group.low,
            "kept": group.high >= keep,
            "at_least": group.at_least,
        }


def _territories(odds: Odds) -> Iterator[Json]:
    reached = "100%"
    for place, stage in enumerate(odds.territories, 1):
        taken = _chance(odds, stage.taken, odds._percent(stage.taken, place))
        yield {
            "defenders": f"{stage.defenders:,}",
            "modifiers": ", ".join(stage.modifiers),
            "reached": reached,
            "taken": taken,
            "left": f"{stage.left.mean:,.1f}" if stage.left else "–",
        }
        reached = taken


def _losses(odds: OddsAfterRolls) -> Json:
    headline = f"Losses in at most {counted(odds.rolls, 'roll')}"
    return _drawn(Report(headline, [" ".join(odds._costs()), odds._loss_grid()]))


@_placing("armies")
def campaign(request: Request) -> Json:
    question = _question(request)
    keep = max(read_keep(request.text("keep") or 1), 1)
    rolls = request.text("rolls")
    with _placing(_largest(question, request.all("vs")) if rolls is None else "rolls"):
        odds = exact = solve_or_play(question, False, None, None, rolls=rolls)
    notes = list(summary(exact))
    if isinstance(exact, OddsAfterRolls):
        notes.append(f"On average you lose {exact.lost:,.2f} and kill {exact.killed:,.2f}.")
    if (trials := request.text("simulate")) not in (None, "0"):
        with _placing("simulate", trials="simulate"):
            odds = solve_or_play(question, False, trials, request.text("seed"), rolls=rolls)
    if odds.trials:
        won = f"Won {round(odds.win * odds.trials):,} of {counted(odds.trials, 'simulation')}."
        notes = [won, f"Exact: {exact._win_text()}.", *summary(odds)]
    win = kept = _chance(odds, odds.win, odds._win_text())
    if keep > 1:
        share = odds.survivors.at_least(keep)
        kept = _chance(odds, share, odds._survivors_text(share, keep))
    return {
        "win": win,
        "share": odds.win,
        "simulated": bool(odds.trials),
        "mean": f"{odds.mean:,.2f}",
        "sd": f"{odds.sd:,.2f}",
        "notes": notes,
        "if_won": None if odds.mean_if_won is None else f"{odds.mean_if_won:,.2f}",
        "survivors": list(_survivors(odds, keep)),
        "territories": list(_territories(odds)),
        "keep": f"{kept} to win with at least {armies(keep)} left",
        "rolls": _next_rolls(question),
        "losses": _losses(odds) if isinstance(odds, OddsAfterRolls) else None,
        "missiles": any(question.matchups[0].missiles) and _most_pairs(question) > 0,
        "assumed": odds.assumed,
    }


@_placing("armies")
def needs(request: Request) -> Json:
    need = fewest_attackers(
        request.question(), (0.5, 0.8, 0.95), read_keep(request.text("keep") or 1)
    )
    levels = [{"chance": f"{level.chance:.0%}", "armies": level.armies} for level in need.levels]
    unlimited = "These are for an attack with no limit on rolls." if request.text("rolls") else ""
    return {"levels": levels, "note": f"{need._shortfall()} {unlimited}".strip()}


def _drawn(report: Report) -> Json:
    blocks: list[Any] = [b if isinstance(b, str) else b._asdict() for b in report.blocks]
    return {"headline": report.headline, "blocks": blocks, "assumed": report.assumed}


@_placing("attack", attacker="attack", defender="defence")
def roll(request: Request) -> Json:
    sides = []
    for name in ("attack", "defence"):
        sides.append(_typed(request, name))
        blamed(name, read_side, sides[-1], f"The number of {name} dice", MOST_DICE, 1)
    return _drawn(
        warroom.roll(*sides, rules=request.rules(), explain=request.flag("explain"))._report()
    )


@_placing("rows", attacker="rows", defender="columns")
def table(request: Request) -> Json:
    options = request.options()
    least = {"rows": request.terms().behind + 1, "columns": 1}
    for name, what in (("rows", "attackers"), ("columns", "defenders")):
        size = _typed(request, name)
        blamed(name, read_side, size, f"The most {what}", MOST_TABLE, least[name])
    result = warroom.win_table(request.required("rows"), request.required("columns"), **options)
    grid = result._grid("Attackers down, defenders across, in %", most=MOST_TABLE)
    return _drawn(Report(result._title(), [result._break_even(), grid], result.assumed))


@_placing("armies", attacker="armies", defender="vs.0")
def blitz(request: Request) -> Json:
    """The page shares its armies with the campaign, so this is about the first territory."""
    question = _question(request)
    sides, (rules, fighting, leave, *_) = (question.attacker, question.defenders[0]), question.terms
    with _placing_battle(question):
        advice = warroom.blitz(*map(str, sides), rules=rules, fighting=fighting, leave=leave)
    return _drawn(advice._report())


@_placing("armies", attacker="armies", defender="vs.0")
def defend(request: Request) -> Json:
    """The dice to tap, and for those tapped, the pick that holds and the pick that gains."""
    question = _question(request)
    dice = question.matchups[0]
    seen = dice.seen(min(question.attackers, dice.attack_dice), dice.defence_dice)
    faces = sorted({value for roll in seen for value in roll.hand})
    size = len(seen[0].hand)
    shown: Json = {"faces": faces, "size": size, "pick": None}
    try:
        return shown | _pick(question, seen, read_roll(request.all("dice")[:size]))
    except InputError as error:
        if error.argument != "roll":
            raise
        return shown | {"problem": str(error)}  # the dice stay, so that others can be tapped


def _pick(question: Question, seen: Sequence[Seen], tapped: list[int]) -> Json:
    size = len(seen[0].hand)
    if len(tapped) < size:
        return {}
    sides, terms = (str(question.attacker), str(question.defenders[0])), question.terms
    with _placing_battle(question):
        policy = warroom.defence_policy(*sides, rules=terms.rules, fighting=terms.fighting)
    pick = policy.pick(tapped[:size])
    replies = seen[find_roll(seen, tapped[:size], size)].replies
    rows = [
        [dice_words(n + 1).capitalize(), hold, f"{float(defender_gain(replies[n])):+.2f}"]
        for n, hold in enumerate(pick._percents(holding=True))
    ]
    return {"pick": f"Roll {dice_words(pick.dice)}", "rows": rows, "assumed": pick.assumed}
