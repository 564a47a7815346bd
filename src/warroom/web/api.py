"""The public JSON API: each function returns what its command prints with `--json`."""

import warroom
from warroom.errors import InputError
from warroom.odds.campaign import solve_or_play
from warroom.odds.policy import defend_roll
from warroom.odds.question import MOST_ARMIES
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.sides import read_side
from warroom.web.request import LISTS, Json, Request, blamed
from warroom.web.routes import Route

JSON_ROW = 40 * PYTHON_STEP
"""The work charged for a row of an answer. It keeps replies to a few megabytes."""

FLAGS = ("fighting", "blitz", "exact", "explain")
PARAMETERS = {
    "armies": "The attacking stack as on the board, with any modifiers: 20 or 20:leader.",
    "vs": "A defending territory: 3 or 5:bunker. Repeat it, in order, for a campaign.",
    "attack": "The attack dice rolled, with any modifiers. For a missile, their faces: 5-2-1.",
    "defence": "The defence dice rolled, with any modifiers. For a missile, their faces: 4-3.",
    "dice": "One of the attacker's dice. Repeat it for each, or give them all: 6-4.",
    "attacker": "The attacker's modifiers.",
    "defender": "The defender's modifiers.",
    "rules": "Presets, joined by commas. The server reads no rule files.",
    "fighting": "Count only the armies that attack.",
    "leave": "Armies that stay out of the fight on each territory. The default is 1.",
    "stop_at": "Roll only while more than this many stand on the attacking territory.",
    "blitz": "Use Balanced Blitz dice.",
    "rolls": "Stop after at most this many rolls, and give the losses.",
    "exact": "Give fractions too.",
    "explain": "Give the working too.",
    "simulate": "Play it this many times instead.",
    "seed": "Repeats a simulation.",
    "chance": "80%, 80 or 0.8. Without it: 50, 80, 90, 95 and 99%.",
    "keep": "Arrive with at least this many armies.",
    "worth": "What taking the territory is worth, in armies.",
}


def _number(request: Request, name: str) -> int:
    return blamed(name, read_side, request.required(name), name, MOST_ARMIES).number


def _one_territory(request: Request) -> str:
    if len(request.all("vs")) > 1:
        raise InputError("This question is about one territory. Give vs once.", argument="vs")
    return request.required("vs")


def odds(request: Request) -> Json:
    """The odds of a battle, or of a campaign through territories in order."""
    question = request.question()
    trials, seed, rolls = map(request.text, ("simulate", "seed", "rolls"))
    result = solve_or_play(question, request.flag("exact"), trials, seed, rolls=rolls)
    ends = [result._course.survivors, *result._course.failures]
    spend(JSON_ROW * sum([len(chances) + 1 for _, chances in ends]))
    return result.to_dict()


def roll(request: Request) -> Json:
    """One roll of so many dice, as exact fractions."""
    sides = request.text("attack") or 3, request.text("defence") or 2
    return warroom.roll(*sides, rules=request.rules(), explain=request.flag("explain")).to_dict()


def table(request: Request) -> Json:
    """The chance to win for every pair up to `armies` and `vs`."""
    vs = _one_territory(request)
    spend(JSON_ROW * _number(request, "armies") * _number(request, "vs"))
    return warroom.win_table(request.required("armies"), vs, **request.options()).to_dict()


def need(request: Request) -> Json:
    """The fewest armies that take these territories."""
    return warroom.need(
        request.all("vs"),
        request.text("chance"),
        keep=request.text("keep") or 1,
        attacker=request.all("attacker"),
        **request.options(),
    ).to_dict()


def hold(request: Request) -> Json:
    """The fewest defenders that hold against this attack."""
    return warroom.hold(
        request.required("armies"),
        request.text("chance"),
        defender=request.all("defender"),
        **request.options(),
    ).to_dict()


def defend(request: Request) -> Json:
    """One die or two: for the most gain, or with `armies` and `vs`, to hold that territory."""
    battle = None
    if request.all("armies") or request.all("vs"):
        battle = request.required("armies"), _one_territory(request)
    modifiers = request.all("attacker"), request.all("defender")
    spend(100 * JSON_ROW)
    return defend_roll(
        request.all("dice"), battle, *modifiers, request.rules(), request.flag("fighting")
    ).to_dict()


def advise(request: Request) -> Json:
    """Roll on or stop, and where to stop later."""
    vs = _one_territory(request)
    spend(JSON_ROW * _number(request, "vs"))
    options = request.options()
    del options["stop_at"]
    return warroom.advise(
        request.required("armies"), vs, request.text("worth") or 0, **options
    ).to_dict()


def blitz(request: Request) -> Json:
    """Roll by hand or use Balanced Blitz, when to switch, and how many to send."""
    vs = _one_territory(request)
    spend(JSON_ROW * _number(request, "vs"))
    options = request.options()
    del options["stop_at"], options["blitz"]
    return warroom.blitz(request.required("armies"), vs, **options).to_dict()


def missile(request: Request) -> Json:
    """Fire a Legacy missile at the roll on the table, or hold it."""
    options = request.options()
    del options["blitz"]
    roll = request.required("attack"), request.required("defence")
    armies = request.required("armies")
    return warroom.missile_advice(armies, request.all("vs"), *roll, **options).to_dict()


def rules(request: Request) -> Json:
    """Every preset and modifier, with its effect on a roll."""
    spend(500 * JSON_ROW)
    return warroom.list_rules(request.rules()).to_dict()


def _schema(description: str, keys: str) -> Json:
    kinds = dict(key.split(":") for key in keys.split())
    properties = {
        key: {"type": [kind[:-1], "null"] if kind.endswith("?") else kind}
        for key, kind in kinds.items()
    }
    schema = {"type": "object", "properties": properties}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def described(route: Route) -> Json:
    """A public route's part of the OpenAPI description."""
    parameters = []
    for name in route.parameters:
        schema: Json = {"type": "boolean" if name in FLAGS else "string"}
        if name in LISTS:
            schema = {"type": "array", "items": schema}
        parameters.append(
            {"name": name, "in": "query", "description": PARAMETERS[name], "schema": schema}
        )
    responses = {
        "200": _schema("What the command prints with --json.", f"{route.keys} assumed:string"),
        "400": _schema("Bad input, with the command's message.", "detail:string field:string?"),
        "422": _schema("Past the limit on work for one request.", "detail:string"),
        "429": _schema("Too many large questions are waiting.", "detail:string"),
    }
    return {"description": route.answer.__doc__, "parameters": parameters, "responses": responses}
