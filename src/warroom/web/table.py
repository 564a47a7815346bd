"""The routes that note a rival's turn and correct a followed game."""

from warroom.errors import IllegalMoveError, InputError
from warroom.game.game import Game
from warroom.game.moves import Correct
from warroom.game.positions.checks import MOST_ARMIES
from warroom.game.seats import MOST_HELD
from warroom.reading import quote, read_count
from warroom.screens.notation import read_number
from warroom.screens.table import corrections
from warroom.screens.table.rival import Telling
from warroom.web.games import current, state_of
from warroom.web.request import Json, Request


def _territory(request: Request, game: Game, name: str = "territory") -> int:
    return read_number(request.get(name, int), len(game.map.territories))


def _armies(request: Request) -> int:
    return read_count(request.get("armies", int), "The number of armies", MOST_ARMIES, least=1)


def _tell(request: Request, telling: Telling) -> None:
    match did := request.get("did", str):
        case "took" | "failed":
            telling.attack(_territory(request, telling.game), took=did == "took")
        case "count":
            telling.count(_territory(request, telling.game), _armies(request))
        case "trade":
            telling.trade(request.get("kind", int, default=0))
        case "done":
            telling.end()
        case _:
            raise InputError(f"A rival's turn has no {quote(did)}.")


def rival(request: Request) -> Json:
    """With `amends`, this is undone together with what was done before it."""
    amends = request.get("amends", bool, default=False)
    with current(request) as match:
        with match.one_action(lambda: request.store.save(match), amends) as told:
            _tell(request, Telling(match, told))
        return state_of(request, match)


def _correction(request: Request, game: Game, you: int) -> Correct:
    given, view = request.values, game.view(you)
    if "territory" in given:
        t = view.territories[_territory(request, game)]
        owner = request.get("owner", int, None, default=t.owner)
        return Correct([(t.name, owner, _armies(request) if "armies" in given else t.armies)])
    if "kind" in given:
        count = read_count(request.get("cards", int), "The number of cards", MOST_HELD)
        return corrections.cards_of_kind(view, request.get("kind", str), count)
    if "cards" in given:
        return Correct(cards=[(request.get("seat", int), request.get("cards", int))])
    if "capital" in given:
        capital = view.territories[_territory(request, game, "capital")]
        return Correct(capitals=[(request.get("seat", int), capital.name)])
    if "mission" in given:
        return corrections.own_mission(view, request.get("mission", str))
    return Correct(
        next_set=request.get("next_set", int, None),
        to_move=request.get("to_move", int, None),
        to_place=request.get("to_place", int, None),
        card_earned=request.get("card_earned", bool, None),
    )


def correct(request: Request) -> Json:
    amends = request.get("amends", bool, default=False)
    with current(request) as match:
        if match.you is None:
            raise IllegalMoveError("Only a game at a real table can be corrected.")
        with match.one_action(lambda: request.store.save(match), amends):
            match.game.play(_correction(request, match.game, match.you))
        return state_of(request, match)
