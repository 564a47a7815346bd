"""The game page's routes. They are the page's own, and no public API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from warroom.errors import IllegalMoveError, InputError
from warroom.game import results
from warroom.game.moves import Attack
from warroom.match import cover, fog, limits, starting
from warroom.match.cover import CoveredError
from warroom.match.match import Match
from warroom.reading import read_count
from warroom.screens.game import automatic, choices, hints, plans, winning
from warroom.screens.game.course import Course
from warroom.screens.game.setup_form import setup_form, with_options
from warroom.screens.game.state import game_screen
from warroom.screens.maps import map_data
from warroom.screens.notation import read_move, read_number
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.review.look_back import LookBack, look_back_over
from warroom.screens.review.verdicts import Verdicts
from warroom.screens.table import battles
from warroom.web.refusal import RefusedError
from warroom.web.request import Json, Request


def _shown(request: Request) -> int | None:
    """The seat that has uncovered its secrets, where people share the screen."""
    seat: int | None = request.get("show", int, None)
    return seat


def state_of(request: Request, match: Match) -> Json:
    return game_screen(match, _shown(request))


def options(request: Request) -> Json:
    return setup_form(request.store.offer) | {
        "games": request.store.games(),
        "damaged": request.store.damaged(),
        "reachable": next(iter(request.links_for_others()), None),
        "most_games": limits.MOST_GAMES,
        "longest_name": limits.LONGEST_NAME,
        "most_bytes": limits.MOST_RECORD_BYTES,
    }


def create(request: Request) -> Json:
    offer, seats = request.store.offer, map(Request, request.each("seats", dict))
    game = starting.new_game(
        [(seat.get("name", str, None), seat.get("bot", str, None)) for seat in seats],
        with_options(
            offer.rules(request.get("rules", str, None) or ""), request.get("options", dict, None)
        ),
        offer.map(request.get("map", str, dict, None)),
        request.get("seed", str, int, None),
    )
    for bot in game.notes["bots"]:
        offer.expect_map(bot, game.map)
    request.values["id"] = request.store.add(game)
    return state(request)


def upload(request: Request) -> Json:
    """A saved game, as the file's own bytes or as the text `record`."""
    data = request.file
    if data is None:
        data = request.get("record", str).encode("utf-8", "replace")
    game, warning = starting.uploaded(data)
    request.values["id"] = request.store.add(game)
    return state(request) | ({"warning": warning} if warning else {})


def state(request: Request) -> Json:
    with request.store.match(request.get("id", str)) as match:
        return state_of(request, match)


def board(request: Request) -> Json:
    with request.store.match(request.get("id", str)) as match:
        map = match.game.map
    # A large map takes a moment to draw, and the game need not wait for it.
    return map_data(map)


def download(request: Request) -> bytes:
    id, match = request.get("id", str), None
    # A damaged record makes no match, and is given as it is.
    with suppress(InputError), request.store.match(id) as opened:
        match = opened
    if match is not None:
        fog.expect_lifted(match)
    return request.store.download(id)


def delete(request: Request) -> Json:
    request.store.delete(request.get("id", str))
    return {}


@contextmanager
def current(request: Request, *, changing: bool = True) -> Iterator[Match]:
    """The match, if the page has seen it as it stands. A repeated click is refused here."""
    with request.store.match(request.get("id", str)) as match:
        if request.get("version", int) != match.version:
            raise RefusedError(409, "The game has moved on.", state=state_of(request, match))
        if changing:
            request.store.begin_change(match)
        yield match


def move(request: Request) -> Json:
    with current(request) as match:
        data = request.get("move", dict)
        if match.game.dice != "real":
            match.expect_person()  # first, or a complaint about a trade could tell of a bot's hand
        # A complaint about a move could tell of the mover's land.
        cover.expect_board_shown(match, _shown(request))
        made = read_move(data, match.game.view())
        told = {key: data[key] for key in results.KEYS if key in data}
        if match.game.dice == "real" and isinstance(made, Attack):
            with match.one_action(lambda: request.store.save(match)):
                for part, result in battles.as_played(match.game, made, told):
                    match.play(part, **result)
        else:
            match.play(made, **told)
        return state_of(request, match)


def undo(request: Request) -> Json:
    with current(request) as match:
        match.undo(lambda: request.store.save(match))
        return state_of(request, match)


def bots(request: Request) -> Json:
    with current(request) as match:
        automatic.play_bots(match, all_turns=bool(request.values.get("all")))
        return state_of(request, match)


def chore(request: Request) -> Json:
    with current(request) as match:
        automatic.do_chore(match, request.get("what", str), _shown(request))
        return state_of(request, match)


def look(request: Request) -> Json:
    """The state, for a person who uncovers their secrets."""
    with current(request, changing=False) as match:
        return state_of(request, match)


def blitz(request: Request) -> Json:
    with current(request, changing=False) as match:
        match.expect_person()
        cover.expect_board_shown(match, _shown(request))
        view = match.game.view()
        source, target = (
            read_number(request.get(end, int), len(view.territories))
            for end in ("source", "target")
        )
        if (view.territories[source], view.territories[target]) not in view.attacks:
            raise IllegalMoveError("There is no such attack now.")
        most = view.territories[source].armies - 1
        sent = read_count(request.get("armies", int), "The number of armies", most, least=1)
        odds = choices.blitz_odds(view, position := view.position(), (source, target), sent)
        if match.game.dice == "real":
            ends = view.territories[source], view.territories[target]
            odds["stop"] = battles.when_to_stop(view, position, *ends)
        return odds


def _unless_covered(request: Request, match: Match, advise: Callable[[], Json]) -> Json:
    """The page did no wrong to ask while secrets are covered, so it is told that as an answer."""
    try:
        cover.expect_board_shown(match, _shown(request))
        return advise()
    except CoveredError as error:
        return {"detail": str(error)}


def course(request: Request) -> Course | None:
    if (kept := request.get("course", dict, None)) is None:
        return None
    given = Request(kept)
    return Course(given.get("words", str), given.get("moves", int), given.get("undone", int))


def copy_of_current(request: Request) -> Match:
    """A copy to think about, so that no move waits for the thinking."""
    with current(request, changing=False) as match:
        return match.copy()


def hint(request: Request) -> Json:
    copy = copy_of_current(request)
    return _unless_covered(
        request, copy, lambda: hints.hint(copy, _shown(request), course(request))
    )


def chances(request: Request, look_ahead: bool = False) -> Json:
    """It takes no version, since the page asks while the bots play on."""
    with request.store.match(request.get("id", str)) as match:
        copy = match.copy()  # so that no move waits for the thinking
    return winning.live_chances(copy, look_ahead)


def settled_chances(request: Request) -> Json:
    return chances(request, look_ahead=True)


def plan_goals(request: Request) -> PlanGoals:
    return PlanGoals(
        request.each("take", int),
        request.each("eliminate", int),
        request.each("breaking", int),
        request.get("hold", int, None),
        request.get("mission", bool, default=False),
        request.numbered("leave", int),
    )


def plan(request: Request) -> Json:
    with current(request, changing=False) as match:
        return _unless_covered(
            request, match, lambda: plans.show(match, plan_goals(request), _shown(request))
        )


def follow(request: Request) -> Json:
    with current(request) as match:
        cover.expect_board_shown(match, _shown(request))
        told = plans.follow(match, plan_goals(request), _shown(request))
        return state_of(request, match) | told


def review(request: Request) -> Json:
    with request.store.match(request.get("id", str)) as match:
        now = fog.start_of_turn(match.game.turns) if match.is_fogged else len(match.game.history)
        look_back = look_back_over(match, fog.moves_until(match, now))
        about = {"version": match.version}
    return look_back.summary() | about  # outside the lock, so that play goes on meanwhile


def _reviewed(request: Request) -> tuple[LookBack, list[int]]:
    """`moves` is the review's own count, so that its parts fit it even if the game has gone on."""
    with request.store.match(request.get("id", str)) as match:
        moves, seat = (
            fog.moves_until(match, request.get("moves", str)),
            request.get("eyes", str, None),
        )
        eyes = None if seat is None else read_count(seat, "The seat", len(match.bots) - 1)
        return look_back_over(match, moves, eyes), match.people


def verdicts(request: Request) -> Json:
    return Verdicts(*_reviewed(request)).piece(request.get("start", str))


def review_page(request: Request) -> Json:
    pages = _reviewed(request)[0].pages
    return pages[read_count(request.get("page", str), "The page", len(pages) - 1)]
