"""The table of every route under /api/."""

from collections.abc import Callable
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from warroom.odds.build import COMPILED
from warroom.web.request import Request

MOST_WORK = 2e9 if COMPILED else 6e7
"""For one question to the calculator: a second or two compiled, and several interpreted."""
_SEARCH = 2e10
_TERMS = "rules fighting leave stop_at blitz"


class Route:
    """A plain function from a `Request` to JSON, and what the transport must know about it.

    `function` is its `module:name` in this package. It is imported on first use, so that the
    calculator starts without the game engine. `parameters` are those that the query may have.
    `keys` lists the fixed keys of a public answer as `name:type`, for the OpenAPI description.
    `work` bounds one request, in the units of `pace`. Few `heavy` requests run at once, and each
    may do the work of so many searches.
    """

    def __init__(self, function: str, parameters: str = "", keys: str = "", heavy: float = 0):
        self.function, self.keys, self.heavy = function, keys, heavy
        self.parameters = parameters.split()
        self.work = heavy * _SEARCH if heavy else MOST_WORK if parameters else float("inf")

    @cached_property
    def answer(self) -> Callable[[Request], Any]:
        found: Callable[[Request], Any] = resolve_name(f"warroom.web.{self.function}")
        return found


ROUTES = {
    # The public API. A name with no method in front is for GET.
    "odds": Route(
        "api:odds",
        f"armies vs {_TERMS} rolls exact simulate seed",
        "win:number mean:number sd:number mean_if_won:number? survivors:array territories:array",
    ),
    "roll": Route("api:roll", "attack defence rules explain", "outcomes:array"),
    "table": Route(
        "api:table",
        f"armies vs {_TERMS}",
        "attackers:array defenders:array win:array break_even:integer?",
    ),
    "need": Route(
        "api:need",
        f"vs chance keep attacker {_TERMS}",
        "armies:integer win:number levels:array out_of_reach:array",
    ),
    "hold": Route(
        "api:hold",
        f"armies chance defender {_TERMS}",
        "armies:integer hold:number levels:array out_of_reach:array",
    ),
    "defend": Route(
        "api:defend",
        "dice armies vs attacker defender rules fighting",
        "gain:number rolls:array dice:integer win_if_one:number win_if_two:number?",
    ),
    "advise": Route(
        "api:advise",
        "armies vs worth rules fighting leave blitz",
        "action:string gain:number win:number boundary:array",
    ),
    "blitz": Route(
        "api:blitz",
        "armies vs rules fighting leave",
        "action:string win_rolled:number win_blitzed:number win_mixed:number send:integer",
    ),
    "missile": Route(
        "api:missile",
        "armies vs attack defence rules fighting leave stop_at",
        "attacker:object? defender:object? win:number attacker_fires:integer "
        "defender_fires:integer attacker_loses:integer defender_loses:integer",
    ),
    "rules": Route("api:rules", "rules", "presets:array modifiers:array"),
    # The calculator page
    "page/campaign": Route("calculator:campaign", f"armies vs keep rolls simulate seed {_TERMS}"),
    "page/needs": Route("calculator:needs", f"armies vs keep rolls {_TERMS}"),
    "page/roll": Route("calculator:roll", "attack defence rules explain"),
    "page/table": Route("calculator:table", f"rows columns {_TERMS}"),
    "page/blitz": Route("calculator:blitz", "armies vs rules fighting leave"),
    "page/defend": Route("calculator:defend", "armies vs dice rules fighting"),
    "page/missile": Route("missiles:advice", "armies vs dice rules fighting leave stop_at"),
    "page/stop": Route("further:stop", "armies vs worth rules fighting leave"),
    "page/hold": Route("further:hold", "armies vs rules fighting blitz"),
    # The game page
    "play/options": Route("games:options"),
    "POST play/code": Route("rooms.routes:code"),
    "POST play/games": Route("games:create"),
    "POST play/games/open": Route("games:upload", heavy=1),
    "play/games/{id}": Route("games:state"),
    "DELETE play/games/{id}": Route("games:delete"),
    "play/games/{id}/map": Route("games:board"),
    "play/games/{id}/download": Route("games:download"),
    "POST play/games/{id}/move": Route("games:move"),
    "POST play/games/{id}/undo": Route("games:undo"),
    "POST play/games/{id}/rival": Route("table:rival"),
    "POST play/games/{id}/correct": Route("table:correct"),
    "POST play/games/{id}/bots": Route("games:bots"),
    "POST play/games/{id}/auto": Route("games:chore"),
    "POST play/games/{id}/look": Route("games:look"),
    "POST play/games/{id}/blitz": Route("games:blitz"),
    "POST play/games/{id}/hint": Route("games:hint", heavy=1),
    "POST play/games/{id}/plan": Route("games:plan", heavy=1),
    "POST play/games/{id}/advice/best": Route("table_advice:best", heavy=10),
    "POST play/games/{id}/advice/plan": Route("table_advice:plan", heavy=1),
    "POST play/games/{id}/advice/guard": Route("table_advice:guard", heavy=1),
    "POST play/games/{id}/follow": Route("games:follow"),
    "play/games/{id}/chances": Route("games:chances"),
    "play/games/{id}/chances/settled": Route("games:settled_chances", heavy=1),
    "play/games/{id}/review": Route("games:review"),
    "play/games/{id}/review/{moves}/{page}": Route("games:review_page"),
    "play/games/{id}/review/{moves}/{page}/{eyes}": Route("games:review_page"),
    "play/games/{id}/verdicts/{moves}/{start}": Route("games:verdicts", heavy=1),
    "play/games/{id}/record": Route("keeping:record"),
    "POST play/games/{id}/shared": Route("keeping:shared", heavy=1),
    "POST play/games/{id}/play-on": Route("keeping:play_on"),
    "POST play/workshop/start": Route("workshop:start"),
    "POST play/workshop/show": Route("workshop:show"),
    "POST play/workshop/edit": Route("workshop:edit"),
    "POST play/workshop/finish": Route("workshop:finish"),
    "POST play/maps/read": Route("map_files:read", heavy=1),
    "POST play/scripts": Route("browser:add_script"),
    "POST play/maps/generate": Route("generating:generate", heavy=1),
    "POST play/maps/balance/games": Route("balance:play", heavy=1),
    "POST play/maps/balance/findings": Route("balance:findings"),
    # The real board
    "play/games/{id}/position": Route("editor:of_game"),
    "play/games/{id}/position/moves/{moves}": Route("editor:of_game"),
    "play/games/{id}/position/turn/{turn}": Route("editor:of_game"),
    "play/editor/choices": Route("editor:choices"),
    "POST play/editor/setting": Route("editor:setting"),
    "POST play/editor/modifiers": Route("editor:modifiers"),
    "POST play/editor/incomes": Route("editor:incomes"),
    "POST play/editor/check": Route("editor:check"),
    "POST play/editor/missions": Route("editor:missions"),
    "POST play/editor/play": Route("editor:play"),
    "POST play/editor/follow": Route("editor:follow"),
    "POST play/editor/read": Route("editor:read", heavy=1),
    "POST play/editor/write": Route("editor:write"),
    "POST play/editor/plan": Route("editor:plan", heavy=1),
    "POST play/editor/guard": Route("editor:guard", heavy=1),
    "POST play/editor/best": Route("editor:best", heavy=10),
}
ROOM_ROUTES = {
    "POST rooms": Route("rooms.routes:create"),
    "rooms": Route("rooms.routes:rooms"),
    "rooms/{id}": Route("rooms.routes:state", "since"),
    "DELETE rooms/{id}": Route("rooms.routes:close"),
    "POST rooms/{id}/door": Route("rooms.routes:door"),
    "POST rooms/{id}/join": Route("rooms.routes:join"),
    "POST rooms/{id}/watch": Route("rooms.routes:watch"),
    "POST rooms/{id}/moves": Route("rooms.routes:move", "since"),
    "POST rooms/{id}/chat": Route("rooms.routes:chat"),
    "POST rooms/{id}/leave": Route("rooms.routes:leave"),
    "POST rooms/{id}/code": Route("rooms.routes:code"),
    "POST rooms/{id}/start": Route("rooms.routes:start"),
    "POST rooms/{id}/seats/{seat}": Route("rooms.routes:hand_over"),
    "POST rooms/{id}/rematch": Route("rooms.routes:rematch"),
}
"""Only a server has these."""
EVENTS = "rooms/{id}/events"
"""A stream, which only a server can give, and so is no `Route`."""
IN_ROOMS = {
    "POST rooms": "owner",
    "rooms": "owner",
    "POST rooms/{id}/door": "invite",
    "POST rooms/{id}/join": "invite",
    "POST rooms/{id}/watch": "invite",
    "rooms/{id}": "guest",
    EVENTS: "guest",
    "POST rooms/{id}/chat": "guest",
    "POST rooms/{id}/leave": "guest",
    "POST rooms/{id}/code": "guest",
    "play/games/{id}": "guest",
    "play/games/{id}/map": "guest",
    "POST rooms/{id}/moves": "seat",
    "POST play/games/{id}/move": "seat",
    "POST play/games/{id}/auto": "seat",
    "POST play/games/{id}/look": "seat",
    "POST play/games/{id}/blitz": "seat",
    "POST rooms/{id}/start": "host",
    "POST rooms/{id}/seats/{seat}": "host",
    "POST rooms/{id}/rematch": "host",
    "DELETE rooms/{id}": "host",
    "POST play/games/{id}/hint": "advice",
    "POST play/games/{id}/plan": "advice",
    "POST play/games/{id}/follow": "advice",
    "play/games/{id}/chances": "advice",
    "play/games/{id}/chances/settled": "advice",
    "play/games/{id}/review": "advice",
    "play/games/{id}/review/{moves}/{page}": "advice",
    "play/games/{id}/review/{moves}/{page}/{eyes}": "advice",
    "play/games/{id}/verdicts/{moves}/{start}": "advice",
    "play/games/{id}/position": "advice",
    "play/games/{id}/position/moves/{moves}": "advice",
    "play/games/{id}/position/turn/{turn}": "advice",
    "play/games/{id}/download": "ended",
    "play/games/{id}/record": "ended",
}
"""Who may use each route in a room, or when. A route that is not here serves no room."""
BROWSER_ONLY = ("POST play/scripts",)
"""A server runs only the bots that its owner has named."""
IN_WORKERS = frozenset(
    name
    for name, route in ROUTES.items()
    if route.function.startswith(("table_advice:", "balance:"))
    or route.function in ("editor:plan", "editor:guard", "editor:best", "map_files:read")
    or route.function in ("games:hint", "games:plan", "games:settled_chances", "games:verdicts")
    or route.function in ("games:review", "games:review_page")
)
"""These think for long and change nothing, so a server has another process answer them."""
