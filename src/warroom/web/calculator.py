"""What the calculator page shows, ready to draw: the page itself holds no rules and no sums."""

from collections.abc import Iterator
from typing import Any

import warroom
from warroom.dice.matchup import defender_gain
from warroom.errors import InputError
from warroom.odds.campaign import answer, solve_or_play
from warroom.odds.defence import dice_words, find_roll, read_roll
from warroom.odds.need import fewest_attackers, read_keep
from warroom.odds.question import Question
from warroom.odds.report import summary, survivor_rows
from warroom.rules.modifiers import MODIFIERS, MOST_DICE, ROLES
from warroom.rules.sides import Side, read_side
from warroom.show.report import Report
from warroom.show.words import armies
from warroom.web.request import Json, Request, blamed

MOST_TABLE = 60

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
)


def editions() -> list[Json]:
    """The page's menu. It is written into the page, so that the form works before Python loads."""
    return [
        {"key": key, "label": label, "rules": rules, "blitz": blitz}
        | {
            role: {
                name: modifier.effect
                for name, modifier in MODIFIERS.items()
                if modifier.edition == source and getattr(modifier, role)
            }
            for role in ROLES
        }
        for key, label, source, rules, blitz in _EDITIONS
    ]


def _written(number: int, side: Side) -> str:
    return ":".join([str(number), ",".join(side.modifiers)]).rstrip(":")


def _after(question: Question, lost: int, killed: int) -> Json:
    """The question that remains once a real roll has cost these armies."""
    terms, (first, *later) = question.terms, question.defenders
    stack, left = question.attacker.number - lost, first.number - killed
    ended = None
    if not left:
        stack = question.attackers - lost
        if later:
            stack -= terms.leave - terms.behind
        else:
            ended = "won"
    if not ended and stack <= terms.behind:
        ended = "lost"
    route = [_written(left, first)] * bool(left) + [_written(s.number, s) for s in later]
    stays = _written(max(stack, 0), question.attacker)
    return {"lost": lost, "killed": killed, "armies": stays, "vs": route or ["0"], "ended": ended}


def _next_rolls(question: Question) -> Iterator[Json]:
    dice = question.matchups[0]
    attack = min(question.attackers, dice.attack_dice)
    defence = min(question.defenders[0].number, dice.defence_dice)
    if question.terms.blitz or not dice.allows(attack, defence):
        return
    most = min(attack, defence)
    for pairs in [most] if dice.defender_picks == "never" else range(most, 0, -1):
        for lost in range(pairs + 1):
            yield _after(question, lost, pairs - lost)


def campaign(request: Request) -> Json:
    question = request.question()
    keep = blamed("keep", read_keep, request.text("keep") or 1)
    odds = exact = answer(question)
    notes = list(summary(exact))
    if (trials := request.text("simulate")) not in (None, "0"):
        odds = blamed("simulate", solve_or_play, question, False, trials, request.text("seed"))
        notes = [f"Exact: {exact._win_text()}.", *summary(odds)]
    groups = odds.survivors._groups(30)
    kept = odds._win_text()
    if keep > 1:
        kept = odds._survivors_text(odds.survivors.at_least(keep), keep)
    return {
        "win": odds._win_text(),
        "share": odds.win,
        "mean": f"{odds.mean:,.2f}",
        "sd": f"{odds.sd:,.2f}",
        "notes": notes,
        "if_won": None if odds.mean_if_won is None else f"{odds.mean_if_won:,.2f}",
        "survivors": [
            {"cells": cells, "size": group.probability, "failed": not group.low}
            | {"kept": group.high >= keep, "at_least": group.at_least}
            for group, cells in zip(groups, survivor_rows(odds, groups), strict=True)
        ],
        "territories": [
            {"defenders": str(side), "share": stage.taken}
            | {
                "reached": odds._percent(odds.territories[place - 1].taken, place)
                if place
                else "100%"
            }
            | {"taken": odds._percent(stage.taken, place + 1)}
            | {"left": f"{stage.left.mean:,.1f}" if stage.left else "–"}
            for place, (side, stage) in enumerate(
                zip(question.defenders, odds.territories, strict=True)
            )
        ],
        "keep": f"{kept} to win with at least {armies(max(keep, 1))} left",
        "rolls": list(_next_rolls(question)),
        "assumed": odds.assumed,
    }


def needs(request: Request) -> Json:
    need = fewest_attackers(
        request.question(), (0.5, 0.8, 0.95), read_keep(request.text("keep") or 1)
    )
    levels = [{"chance": f"{level.chance:.0%}", "armies": level.armies} for level in need.levels]
    return {"levels": levels, "note": need._shortfall()}


def _drawn(report: Report) -> Json:
    blocks: list[Any] = [b if isinstance(b, str) else b._asdict() for b in report.blocks]
    return {"headline": report.headline, "blocks": blocks, "assumed": report.assumed}


def roll(request: Request) -> Json:
    sides = []
    for name in ("attack", "defence"):
        sides.append(request.required(name))
        blamed(name, read_side, sides[-1], f"The number of {name} dice", MOST_DICE, 1)
    return _drawn(
        warroom.roll(*sides, rules=request.rules(), explain=request.flag("explain"))._report()
    )


def table(request: Request) -> Json:
    options = request.options()
    least = {"rows": request.terms().behind + 1, "columns": 1}
    for name, what in (("rows", "attackers"), ("columns", "defenders")):
        size = request.required(name)
        blamed(name, read_side, size, f"The most {what}", MOST_TABLE, least[name])
    result = warroom.win_table(request.required("rows"), request.required("columns"), **options)
    grid = result._grid("Attackers down, defenders across, in %", most=MOST_TABLE)
    return _drawn(Report(result._title(), [result._break_even(), grid], result.assumed))


def defend(request: Request) -> Json:
    """The dice to tap, and for those tapped, the pick that holds and the pick that gains."""
    question = request.question()
    attacker, defender, dice = question.attacker, question.defenders[0], question.matchups[0]
    rules, attack_dice = question.terms.rules, min(question.attackers, dice.attack_dice)
    seen = dice.seen(attack_dice, dice.defence_dice)
    faces = sorted({value for roll in seen for value in roll.hand})
    size = len(seen[0].hand)
    tapped = read_roll(request.all("dice"))
    shown: Json = {"faces": faces, "size": size, "pick": None}
    if len(tapped) < size:
        return shown
    policy = warroom.defence_policy(
        str(attacker), str(defender), rules=rules, fighting=question.terms.fighting
    )
    try:
        pick = policy.pick(tapped[:size])
        replies = seen[find_roll(seen, tapped[:size], attack_dice)].replies
    except InputError as error:
        return shown | {"problem": str(error)}
    rows = [
        [dice_words(n + 1).capitalize(), hold, f"{float(defender_gain(replies[n])):+.2f}"]
        for n, hold in enumerate(pick._percents(holding=True))
    ]
    return shown | {"pick": f"Roll {dice_words(pick.dice)}", "rows": rows, "assumed": pick.assumed}
