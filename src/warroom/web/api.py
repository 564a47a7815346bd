"""The public JSON API: each function returns what its command prints with `--json`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import warroom
from warroom.errors import InputError
from warroom.odds.campaign import solve_or_play
from warroom.odds.policy import defend_roll
from warroom.odds.question import MOST_ARMIES
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.sides import read_side
from warroom.web.query import Query

Json = dict[str, Any]

JSON_ROW = 40 * PYTHON_STEP
"""The work charged for a row of an answer. It keeps replies to a few megabytes."""

TERMS = "rules fighting leave stop_at blitz"
FLAGS = ("fighting", "blitz", "exact", "explain")
PARAMETERS = {
    "armies": "The attacking stack as on the board, with any modifiers: 20 or 20:leader.",
    "vs": "A defending territory: 3 or 5:bunker. Repeat it, in order, for a campaign.",
    "attack": "The attack dice rolled, with any modifiers.",
    "defence": "The defence dice rolled, with any modifiers.",
    "dice": "One of the attacker's dice. Repeat it for each, or give them all: 6-4.",
    "attacker": "The attacker's modifiers.",
    "defender": "The defender's modifiers.",
    "rules": "Presets, joined by commas. The server reads no rule files.",
    "fighting": "Count only the armies that attack.",
    "leave": "Armies that stay out of the fight on each territory. The default is 1.",
    "stop_at": "Roll only while more than this many stand on the attacking territory.",
    "blitz": "Use Balanced Blitz dice.",
    "exact": "Give fractions too.",
    "explain": "Give the working too.",
    "simulate": "Play it this many times instead.",
    "seed": "Repeats a simulation.",
    "chance": "80%, 80 or 0.8. Without it: 50, 80, 90, 95 and 99%.",
    "keep": "Arrive with at least this many armies.",
    "worth": "What taking the territory is worth, in armies.",
}


class Route(NamedTuple):
    answer: Callable[[Query], Json]
    parameters: tuple[str, ...]
    keys: str = ""
    """The fixed keys of the answer, each as `name:type`, for the OpenAPI description."""


def route(answer: Callable[[Query], Json], parameters: str, keys: str = "") -> Route:
    return Route(answer, tuple(parameters.split()), keys)


def _number(query: Query, name: str) -> int:
    return query.blaming(name, read_side, query.required(name), name, MOST_ARMIES).number


def _one_territory(query: Query) -> str:
    if len(query.all("vs")) > 1:
        raise InputError("This question is about one territory. Give vs once.")
    return query.required("vs")


def odds(query: Query) -> Json:
    """The odds of a battle, or of a campaign through territories in order."""
    question = query.question()
    result = solve_or_play(
        question, query.flag("exact"), query.text("simulate"), query.text("seed")
    )
    ends = [result._course.survivors, *result._course.failures]
    spend(JSON_ROW * sum([len(chances) + 1 for _, chances in ends]))
    return result.to_dict()


def roll(query: Query) -> Json:
    """One roll of so many dice, as exact fractions."""
    sides = query.text("attack") or 3, query.text("defence") or 2
    return warroom.roll(*sides, rules=query.rules(), explain=query.flag("explain")).to_dict()


def table(query: Query) -> Json:
    """The chance to win for every pair up to `armies` and `vs`."""
    vs = _one_territory(query)
    spend(JSON_ROW * _number(query, "armies") * _number(query, "vs"))
    return warroom.win_table(query.required("armies"), vs, **query.options()).to_dict()


def need(query: Query) -> Json:
    """The fewest armies that take these territories."""
    return warroom.need(
        query.all("vs"),
        query.text("chance"),
        keep=query.text("keep") or 1,
        attacker=query.all("attacker"),
        **query.options(),
    ).to_dict()


def hold(query: Query) -> Json:
    """The fewest defenders that hold against this attack."""
    return warroom.hold(
        query.required("armies"),
        query.text("chance"),
        defender=query.all("defender"),
        **query.options(),
    ).to_dict()


def defend(query: Query) -> Json:
    """One die or two: for the most gain, or with `armies` and `vs`, to hold that territory."""
    battle = None
    if query.all("armies") or query.all("vs"):
        battle = query.required("armies"), _one_territory(query)
    modifiers = query.all("attacker"), query.all("defender")
    spend(100 * JSON_ROW)
    return defend_roll(
        query.all("dice"), battle, *modifiers, query.rules(), query.flag("fighting")
    ).to_dict()


def advise(query: Query) -> Json:
    """Roll on or stop, and where to stop later."""
    vs = _one_territory(query)
    spend(JSON_ROW * _number(query, "vs"))
    options = query.options()
    del options["stop_at"]
    return warroom.advise(
        query.required("armies"), vs, query.text("worth") or 0, **options
    ).to_dict()


def rules(query: Query) -> Json:
    """Every preset and modifier, with its effect on a roll."""
    spend(500 * JSON_ROW)
    return warroom.list_rules(query.rules()).to_dict()


ROUTES = {
    "odds": route(
        odds,
        f"armies vs {TERMS} exact simulate seed",
        "win:number mean:number sd:number mean_if_won:number? survivors:array territories:array",
    ),
    "roll": route(roll, "attack defence rules explain", "outcomes:array"),
    "table": route(
        table, f"armies vs {TERMS}", "attackers:array defenders:array win:array break_even:integer?"
    ),
    "need": route(
        need,
        f"vs chance keep attacker {TERMS}",
        "armies:integer win:number levels:array out_of_reach:array",
    ),
    "hold": route(
        hold,
        f"armies chance defender {TERMS}",
        "armies:integer hold:number levels:array out_of_reach:array",
    ),
    "defend": route(
        defend,
        "dice armies vs attacker defender rules fighting",
        "gain:number rolls:array dice:integer win_if_one:number win_if_two:number?",
    ),
    "advise": route(
        advise,
        "armies vs worth rules fighting leave blitz",
        "action:string gain:number win:number boundary:array",
    ),
    "rules": route(rules, "rules", "presets:array modifiers:array"),
}
