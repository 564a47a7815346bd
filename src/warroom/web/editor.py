"""The real board's routes. The page holds the position, and sends it with each question."""

from warroom.errors import InputError
from warroom.game.position import MOST_ARMIES, Position
from warroom.game.seats import MOST_PLAYERS
from warroom.maps.map import Map
from warroom.match import limits
from warroom.match.cover import position_to_study
from warroom.match.starting import from_base64
from warroom.rules.presets import PRESETS
from warroom.rules.values import Rules
from warroom.screens.board import read_board_modifiers
from warroom.screens.game.setup_form import MODES, offered_bots, offered_levels
from warroom.screens.real_board import advice, extras, fog
from warroom.screens.real_board import position as real_board
from warroom.screens.real_board.best_turns import best_turns
from warroom.screens.real_board.playing import to_follow, to_play
from warroom.screens.real_board.turn import in_turn
from warroom.web.games import plan_goals
from warroom.web.request import Json, Request


def _rules(given: Request) -> Rules:
    return real_board.read_rules(given.get("rules", str, dict, default="classic"))


def _map(given: Request, maps: dict[str, Map]) -> Map:
    return real_board.read_map(given.get("map", str, dict, default="classic"), maps)


def _map_in_weather(given: Request, maps: dict[str, Map]) -> Map:
    map, weather = _map(given, maps), given.get("weather", dict, None)
    if weather is None:
        return map
    marks = Request(weather)
    return real_board.in_weather(map, marks.each("blizzards", int), marks.each("portals", list))


def _extras(given: Request) -> extras.BoardExtras:
    capitals = given.get("capitals", dict, None)
    return extras.BoardExtras(
        given.numbered("cards", int, list),
        str(given.get("next_set", int, str, None) or "").strip() or None,
        given.numbered("missions", str, dict),
        None if capitals is None else given.numbered("capitals", int, None),
    )


def _board(given: Request, maps: dict[str, Map]) -> Position:
    map, rules = _map_in_weather(given, maps), _rules(given)
    armies = given.each("armies", int)
    fogged = fog.not_entered(given.numbered("fog", dict), armies)
    board = Position(
        map,
        rules,
        tuple(given.each("players", str)),
        tuple(given.each("owners", int, None)),
        fog.with_stand_ins(armies, fogged),
        read_board_modifiers(given.numbered("modifiers", str), map, rules),
    )
    return fog.in_fog(board, fogged, given.each("out", int))


def _position(given: Request, maps: dict[str, Map]) -> Position:
    position = _board(given, maps)
    if (turn := given.get("turn", dict, None)) is not None:
        position = in_turn(position, turn, _rules(Request(turn)))
    return extras.with_extras(position, _extras(given))


def _question(request: Request) -> advice.BoardQuestion:
    position = _position(Request(request.get("position", dict)), request.store.offer.maps)
    fog.expect_viewer(position, player := request.get("player", int))
    return advice.BoardQuestion(
        position,
        player,
        request.each("territories", int),
        request.get("place", int, str, default=0),
        request.get("effort", int, float, str, default=1),
    )


def choices(request: Request) -> Json:
    return {
        "maps": list(request.store.offer.maps),
        "presets": [{"name": name, "summary": preset.summary} for name, preset in PRESETS.items()],
        "modes": [{"name": name, "label": label} for name, label in MODES.items()],
        "bots": [bot["name"] for bot in offered_bots(request.store.offer)],
        "levels": offered_levels(),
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
    return advice.incomes(_position(request, request.store.offer.maps))


def check(request: Request) -> Json:
    """Refuses a board that cannot be, such as one that blizzards cut in two."""
    _board(request, request.store.offer.maps)
    return {}


def missions(request: Request) -> list[list[str]]:
    return extras.mission_choices(_board(request, request.store.offer.maps))


def play(request: Request) -> Json:
    offer, others = request.store.offer, request.get("others", str, None)
    position = _position(Request(request.get("position", dict)), offer.maps)
    if others is not None and (others := offer.bot_name(others)) is None:
        raise InputError("That bot is not on offer. Reload the page.", argument="others")
    offer.expect_map(others, position.map)
    player, place = request.get("player", int), request.get("place", int, str, None)
    game = to_play(position, player, place, others, request.get("colours", list, None))
    return {"id": request.store.add(game)}


def follow(request: Request) -> Json:
    position = _position(Request(request.get("position", dict)), request.store.offer.maps)
    player, place = request.get("player", int), request.get("place", int, str, None)
    you, colours = request.get("you", int), request.get("colours", list, None)
    return {"id": request.store.add(to_follow(position, player, place, you, colours))}


def of_game(request: Request) -> Json:
    """A game as it stands, or after so many `moves`, or as a `turn` began."""
    moves, turn = request.get("moves", str, None), request.get("turn", str, None)
    with request.store.match(request.get("id", str)) as match:
        position = position_to_study(match, moves, turn)
        colours = {"colours": match.colours} if "colours" in match.game.notes else {}
    return real_board.position_data(position, request.store.offer.maps) | colours


def read(request: Request) -> Json:
    """A file's bytes come in Base64 as `data`, so that the map and the rules can come with them."""
    data, maps = from_base64(request.get("data", str)), request.store.offer.maps
    position = real_board.read_file(data, _map(request, maps), _rules(request), request.store.offer)
    told = {"caveats": list(position.caveats)} if position.caveats else {}
    return {**real_board.position_data(position, maps), **told}


def write(request: Request) -> Json:
    """The file holds no cards or missions, so a fault in those does not stop it."""
    land = request.values | dict.fromkeys(("cards", "next_set", "missions"))
    position = _position(Request(land), request.store.offer.maps)
    if not any(position.armies):
        raise InputError("The board is empty, so there is nothing to save. Tap in a position.")
    return {"csv": position.to_csv()}


def plan(request: Request) -> Json:
    return advice.plan_answer(advice.find_plan(_question(request), plan_goals(request)))


def best(request: Request) -> Json:
    return best_turns(_question(request), request.each("tries", str))


def guard(request: Request) -> Json:
    theirs = request.get("reinforcements", int, str, None)
    survive = request.get("survive", bool, default=False)
    fortify = request.get("fortify", bool, default=False)
    asked = _question(request)
    return advice.guard_answer(advice.find_guard(asked, theirs, survive, fortify), asked)
