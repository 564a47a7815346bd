"""The routes of the real board: a position that the page holds, and `plan` and `guard` on it."""

import base64
import binascii
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter
from pydantic import BaseModel, StrictInt

from warroom.errors import InputError, LimitError, TooMuchWorkError
from warroom.game import record
from warroom.game.position import MOST_ARMIES, Position, grounds
from warroom.game.positions.entries import read_modifiers
from warroom.game.positions.loading import load_position, parse_position
from warroom.game.seats import MOST_PLAYERS
from warroom.pace import allowing
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.problem import UnreachableError
from warroom.plan.guard.planner import coming, guard
from warroom.reading import decode, read_amount
from warroom.rules.presets import PRESETS
from warroom.web.play.editor_answers import guard_answer, plan_answer
from warroom.web.play.editor_position import (
    Drawn,
    Json,
    Numbers,
    Setting,
    Text,
    as_text,
    names_of,
    position_json,
)
from warroom.web.play.limits import MOST_RECORD_BYTES, RefusedError
from warroom.web.play.maps import map_data
from warroom.web.play.review import AsciiJson
from warroom.web.play.store import Store, replay

MOST_EFFORT = 5
_MOST_AT_ONCE = 2
_MOST_WORK = 2e10


class Upload(Setting):
    data: str
    """The file's bytes in Base64, because only the library's reader knows its encoding."""


class Typed(Setting):
    modifiers: Text


class Question(BaseModel):
    """Counts are as typed, and are read as the command reads them."""

    position: Drawn
    player: StrictInt
    territories: Numbers = []
    place: StrictInt | Text = 0
    effort: float | Text = 1.0
    eliminate: StrictInt | None = None
    reinforcements: StrictInt | Text | None = None


def _regions(position: Position, asked: Question, keeping: bool) -> list[str]:
    """Names for the headline: a continent's, where it stands for the territories meant."""
    map, left = position.map, set(asked.territories)
    names_of(map, asked.territories)
    regions = []
    for name, _, whole in map.continents:
        meant = {t for t in whole if (position.owners[t] == asked.player) == keeping}
        alone = len(meant) > 2 and meant == set(asked.territories)
        if alone or (len(meant) == len(whole) and meant <= left):
            regions.append(f"continent:{name}")
            left -= meant
    return regions + [f"territory:{name}" for name in names_of(map, sorted(left))]


def _file(upload: Upload) -> bytes:
    try:
        data = base64.b64decode(upload.data, validate=True)
    except (binascii.Error, ValueError):
        raise InputError("The file did not arrive whole. Choose it again.") from None
    if len(data) > MOST_RECORD_BYTES:
        raise LimitError(f"The file is past the limit of {MOST_RECORD_BYTES // 10**6} MB.")
    return data


class _Desk:
    """Bounds the work of one question, and the number that are worked on together."""

    def __init__(self) -> None:
        self._free = threading.Semaphore(_MOST_AT_ONCE)

    @contextmanager
    def working(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise RefusedError(429, "Other questions are being worked on. Ask again shortly.")
        refusal = "This is past the limit on work for one request. Ask the warroom command."
        try:
            with allowing(_MOST_WORK, refusal):
                yield
        except TooMuchWorkError:
            raise LimitError(refusal) from None
        except UnreachableError as error:  # the page has a box in place of the flag
            raise InputError(str(error).replace(" with --place.", ".")) from None
        finally:
            self._free.release()


def _add_questions(router: APIRouter, store: Store, desk: _Desk) -> None:
    @router.post("/editor/plan")
    def plan(asked: Question) -> Json:
        if not asked.territories and asked.eliminate is None:
            raise InputError("Tap the territories to take, or choose a continent or a player.")
        with desk.working():
            position = asked.position.position(store.maps)
            owners = position.owners
            take = _regions(position, asked, keeping=False)
            if asked.eliminate is None and all(
                owners[t] == asked.player for t in asked.territories
            ):
                raise InputError("You hold all of that already. Tap a territory of someone else's.")
            found = plan_attack(
                position,
                asked.player,
                take=take,
                eliminate=asked.eliminate,
                place=asked.place,
                effort=read_amount(asked.effort, "The effort", MOST_EFFORT),
            )
            return plan_answer(found, position)

    @router.post("/editor/guard")
    def keep(asked: Question) -> Json:
        if not asked.territories:
            raise InputError("Tap the territories to keep, or choose a continent.")
        with desk.working():
            position = asked.position.position(store.maps)
            found = guard(
                position,
                asked.player,
                _regions(position, asked, keeping=True),
                asked.place,
                reinforcements=asked.reinforcements,
                effort=read_amount(asked.effort, "The effort", MOST_EFFORT),
            )
            return guard_answer(found, position)

    @router.post("/editor/incomes")
    def incomes(drawn: Drawn) -> list[int]:
        """What each player's territories and continents bring."""
        position = drawn.position(store.maps)
        seats = range(len(position.players))
        return [coming(position, seat) if seat in position.owners else 0 for seat in seats]


def _add_position(router: APIRouter, store: Store, desk: _Desk) -> None:
    @router.get("/editor/choices")
    def choices() -> Json:
        return {
            "maps": list(store.maps),
            "presets": [{"name": name, "summary": p.summary} for name, p in PRESETS.items()],
            "most_players": MOST_PLAYERS,
            "most_armies": MOST_ARMIES,
            "most_effort": MOST_EFFORT,
            "most_bytes": MOST_RECORD_BYTES,
        }

    @router.post("/editor/setting")
    def setting(asked: Setting) -> Json:
        """The map to draw, and the modifiers that the rules give and allow."""
        map, rules = asked.read_map(store.maps), asked.read_rules()
        known = rules.known_modifiers().items()
        return {
            "map": map_data(map),
            "grounds": {t: as_text(own) for t, own in enumerate(grounds(map, rules)) if own},
            "modifiers": [{"name": name, "effect": modifier.effect} for name, modifier in known],
        }

    @router.post("/editor/modifiers")
    def modifiers(asked: Typed) -> Json:
        """One territory's modifiers, checked and tidied. Null if blank."""
        own = read_modifiers(asked.modifiers, asked.read_rules())
        return {"modifiers": None if own is None else as_text(own)}

    @router.get("/games/{id}/position")
    def of_game(id: str) -> Json:
        with store.table(id) as table:
            return position_json(load_position(table.game), store.maps)

    @router.post("/editor/read")
    def read(upload: Upload) -> Json:
        data = _file(upload)
        with desk.working():
            if record.is_record(text := decode(data)):  # it brings its own map and rules
                return position_json(load_position(replay(text, bounded=True)), store.maps)
            map, rules = upload.read_map(store.maps), upload.read_rules()
            return position_json(parse_position(data, rules=rules, map=map), store.maps)

    @router.post("/editor/write")
    def write(drawn: Drawn) -> Json:
        position = drawn.position(store.maps)
        if not any(position.armies):
            raise InputError("The board is empty, so there is nothing to save. Tap in a position.")
        return {"csv": position.to_csv()}


def add_routes(router: APIRouter, store: Store) -> None:
    own, desk = APIRouter(default_response_class=AsciiJson), _Desk()
    _add_position(own, store, desk)
    _add_questions(own, store, desk)
    router.include_router(own)
