"""The real board's routes. The page holds the position, and sends it with each question."""

from warroom.errors import InputError
from warroom.game.position import MOST_ARMIES, Position
from warroom.game.seats import MOST_PLAYERS
from warroom.maps.map import Map
from warroom.match import limits, real_board, real_board_advice
from warroom.match.real_board_game import studied
from warroom.match.starting import from_base64
from warroom.rules.presets import PRESETS
from warroom.rules.values import Rules
from warroom.web.request import Json, Request


def _rules(given: Request) -> Rules:
    return real_board.read_rules(given.get("rules", str, dict, default="classic"))


def _map(given: Request, maps: dict[str, Map]) -> Map:
    return real_board.read_map(given.get("map", str, dict, default="classic"), maps)


def _position(given: Request, maps: dict[str, Map]) -> Position:
    typed = Request(given.get("modifiers", dict, default={}))
    board = real_board.read_position(
        _map(given, maps),
        _rules(given),
        given.each("players", str),
        given.each("owners", int, None),
        given.each("armies", int),
        {number: typed.get(number, str) for number in typed.values},
    )
    game = given.get("game", dict, None)
    return board if game is None else real_board.in_game(board, game, _rules(Request(game)))


def _goal(request: Request) -> real_board_advice.BoardQuestion:
    return real_board_advice.BoardQuestion(
        _position(Request(request.get("position", dict)), request.store.offer.maps),
        request.get("player", int),
        request.each("territories", int),
        request.get("place", int, str, default=0),
        request.get("effort", int, float, str, default=1),
    )


def choices(request: Request) -> Json:
    return {
        "maps": list(request.store.offer.maps),
        "presets": [{"name": name, "summary": preset.summary} for name, preset in PRESETS.items()],
        "most_players": MOST_PLAYERS,
        "most_armies": MOST_ARMIES,
        "most_effort": limits.MOST_EFFORT,
        "most_bytes": limits.MOST_RECORD_BYTES,
    }


def setting(request: Request) -> Json:
    return real_board.setting(_map(request, request.store.offer.maps), _rules(request))


def modifiers(request: Request) -> Json:
    return {"modifiers": real_board.tidy_modifiers(request.get("modifiers", str), _rules(request))}


def incomes(request: Request) -> list[int]:
    return real_board_advice.incomes(_position(request, request.store.offer.maps))


def of_game(request: Request) -> Json:
    """A game as it stands, or after so many `moves`, or as a `turn` began."""
    moves, turn = request.get("moves", str, None), request.get("turn", str, None)
    with request.store.match(request.get("id", str)) as match:
        position = studied(match, moves, turn)
    return real_board.position_data(position, request.store.offer.maps)


def read(request: Request) -> Json:
    """A file's bytes come in Base64 as `data`, so that the map and the rules can come with them."""
    data, maps = from_base64(request.get("data", str)), request.store.offer.maps
    position = real_board.read_file(data, _map(request, maps), _rules(request), request.store.offer)
    return real_board.position_data(position, maps)


def write(request: Request) -> Json:
    position = _position(request, request.store.offer.maps)
    if not any(position.armies):
        raise InputError("The board is empty, so there is nothing to save. Tap in a position.")
    return {"csv": position.to_csv()}


def plan(request: Request) -> Json:
    return real_board_advice.plan(_goal(request), request.get("eliminate", int, None))


def guard(request: Request) -> Json:
    return real_board_advice.keep(_goal(request), request.get("reinforcements", int, str, None))
