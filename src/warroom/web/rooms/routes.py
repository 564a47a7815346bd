"""The rooms' own routes. See docs/rooms-api.md. By now the key has been checked."""

import io
import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import segno
from anyio import to_thread

from warroom.bots.levels import LEVELS, USUAL_LEVEL
from warroom.bots.protocol.messages import read_answer
from warroom.errors import InputError, LimitError
from warroom.game import moves
from warroom.game.view import View
from warroom.maps.map import Map
from warroom.match import starting
from warroom.match.clock import LONGEST_TURN, Clock
from warroom.match.offer import Offer
from warroom.match.room import Guest, Room, Seat, TakenError, digest, new_key
from warroom.reading import blaming, quote, read_count
from warroom.screens.game.setup_form import with_options
from warroom.web.refusal import RefusedError
from warroom.web.request import Json, Request
from warroom.web.respond import Response
from warroom.web.rooms import news
from warroom.web.rooms.hall import Hall, new_id
from warroom.web.rooms.table import Table

USUAL_BOT = next(level.bot for level in LEVELS if level.name == USUAL_LEVEL)
LONGEST_LINK = 500


class Visit(Request):
    """A request about rooms. It has a `table` if its path names one, and a `guest` by its key."""

    hall: Hall
    table: Table
    guest: Guest

    async def run(self, work: Callable[[], Response]) -> Response:
        return await (self.table.run if hasattr(self, "table") else to_thread.run_sync)(work)

    @property
    def since(self) -> int | None:
        """It comes in the query, as a list of one text, or else in the body."""
        given = self.get("since", list, int, None)
        given = given[0] if given and isinstance(given, list) else given
        return None if given is None else read_count(given, "The parameter since", 10**9)


@contextmanager
def _changing(visit: Visit, guest: Guest | None) -> Iterator[Room]:
    try:
        with visit.table.changing(guest):
            yield visit.table.room
    except TakenError as error:
        raise RefusedError(409, str(error), field=error.argument) from None


def _offered(offer: Offer, bot: str, map: Map) -> str:
    """Nobody names a file or a command here: only what the server's owner has put on offer."""
    if (name := offer.bot_name(bot.strip())) is None:
        raise InputError(f"The bot {quote(bot)} is not on offer here. {offer.how_to_add_a_bot}")
    offer.expect_map(name, map)
    return name


def _clock(visit: Visit) -> Clock | None:
    seconds = visit.get("turn_seconds", int, float, None)
    if seconds is not None and not 1 <= seconds <= LONGEST_TURN:
        message = f"A turn may last from 1 to {LONGEST_TURN:,} seconds, which is 14 days."
        raise InputError(message, argument="turn_seconds")
    return seconds and Clock(seconds)


def create(visit: Visit) -> Json:
    offer, clock = visit.hall.offer, _clock(visit)
    rules = offer.rules(visit.get("rules", str, None) or "")
    rules = with_options(rules, visit.get("options", dict, None))
    map = offer.map(visit.get("map", str, dict, None))
    bots = visit.each("seats", str, None)
    # A trial game finds whatever would stop the real one, while the host can still mend it.
    trial = starting.new_game([(None, None)] * len(bots), rules, map, None)
    seats = []
    for number, (bot, player) in enumerate(zip(bots, trial.public_view().players, strict=True)):
        with blaming(argument=f"seats.{number}"):
            seats.append(
                Seat(player.team, number, None if bot is None else _offered(offer, bot, map))
            )
    advice = visit.get("advice", bool, None)
    advice = bots.count(None) < 2 if advice is None else advice
    key = new_key()
    room = Room(new_id(), digest(key), seats, rules.name, map.name, advice, clock)
    with visit.hall.add(room, rules, map).changing():  # a table of bots begins at once
        return {"id": room.id, "invite": room.invite, "watch": room.watch, "key": key}


def rooms(visit: Visit) -> Json:
    found, hall = [], visit.hall
    for table in list(hall.tables.values()):
        with suppress(OSError):  # it has just been closed
            found.append(news.room_data(table, None) | {"updated": table.folder.updated()})
    return {
        "rooms": sorted(found, key=lambda room: -room["updated"]),
        "damaged": [{"id": id, "damage": damage} for id, damage in list(hall.damaged.items())],
    }


def close(visit: Visit) -> Json:
    visit.hall.delete(visit.get("id", str))
    return {}


def _may_sit(visit: Visit) -> bool:
    """Whether the invite is to play, and not only to watch. Any other is refused."""
    room, given = visit.table.room, digest(str(visit.values.get("invite")))
    to_sit, to_watch = (secrets.compare_digest(given, digest(i)) for i in (room.invite, room.watch))
    if not (to_sit or to_watch):
        raise RefusedError(401, "That invite is not for this room. Ask the host for the link.")
    visit.table.knocks.spend(to_sit)
    return to_sit


def door(visit: Visit) -> Json:
    may_sit = _may_sit(visit)
    with _changing(visit, None):
        return {"room": news.room_data(visit.table, None), "may_sit": may_sit}


def join(visit: Visit) -> Json:
    if not _may_sit(visit):
        raise RefusedError(403, "That invite is only for watching.")
    asked = visit.get("name", str), visit.get("colour", int, None), visit.get("seat", int, None)
    with _changing(visit, None) as room:
        seat, key = room.join(*asked)
        visit.table.seen[digest(key)] = now = time.time()
        if room.clock:
            room.clock.start_afresh(seat, now)
    return {"seat": seat, "key": key}


def watch(visit: Visit) -> Json:
    _may_sit(visit)
    with _changing(visit, None) as room:
        return {"key": room.add_watcher(visit.get("name", str, None), visit.table.following())}


def state(visit: Visit) -> Json:
    with _changing(visit, visit.guest):
        return news.for_program(visit.table, visit.guest, visit.since)


def _read_move(given: object, view: View) -> moves.Move:
    """As a bot's answer is read, except that a person may resign."""
    if given == {"move": "forfeit"}:
        return moves.Forfeit(view.me, "resigned")
    made = read_answer(json.dumps(given), view)
    assert made is not None  # only null means the default move
    return made


def move(visit: Visit) -> Json:
    table, guest, since = visit.table, visit.guest, visit.since
    with _changing(visit, guest) as room:
        if room.stage == "lobby":
            raise RefusedError(403, "The game has not begun.")
        match = table.match.at_seat(guest.seat)
        if visit.get("version", int) != match.version:
            raise RefusedError(409, "The game has moved on.", version=match.version)
        if match.waiting != "person":
            is_over = match.game.over
            raise RefusedError(403, "The game is over." if is_over else "It is not your move.")
        made = _read_move(visit.get("move", dict, str), match.game.view(guest.seat))
        table.begin_move(guest)
        match.play(made)
        table.settle()
        return news.for_program(table, guest, since)


def _changed_room(visit: Visit) -> Json:
    visit.table.settle()
    return {"room": news.timed_room(visit.table, visit.guest)}


def chat(visit: Visit) -> Json:
    with _changing(visit, visit.guest) as room:
        room.say(visit.guest, visit.get("text", str), visit.get("to", str, default="table"))
        if visit.values.get("to") != "team":  # rivals are not to know that a team has talked
            visit.table.note_back(visit.guest)
        return _changed_room(visit)


def leave(visit: Visit) -> Json:
    with _changing(visit, visit.guest) as room:
        room.leave(visit.guest, USUAL_BOT)
    return {}


def code(visit: Visit) -> Json:
    link, picture = visit.get("link", str), io.BytesIO()
    if len(link) > LONGEST_LINK or not (link.isascii() and link.isprintable()):
        raise LimitError(f"A link takes up to {LONGEST_LINK} ASCII characters.", argument="link")
    drawn = segno.make_qr(link, error="m")
    drawn.save(picture, kind="svg", xmldecl=False, omitsize=True, light="#fff")
    return {"svg": picture.getvalue().decode()}


def _bot(visit: Visit, name: str) -> str:
    with blaming(argument="bot"):
        return _offered(visit.hall.offer, name, visit.table.folder.board()[1])


def start(visit: Visit) -> Json:
    bot = _bot(visit, visit.get("bot", str, None) or USUAL_BOT)
    with _changing(visit, visit.guest) as room:
        room.fill_with(bot)
        return _changed_room(visit)


def hand_over(visit: Visit) -> Json:
    if "bot" not in visit.values:
        raise InputError("Give a bot's name, or null to open the seat.", argument="bot")
    name = visit.get("bot", str, None)
    bot = None if name is None else _bot(visit, name)
    with _changing(visit, visit.guest) as room:
        room.hand_over(read_count(visit.get("seat", str), "The seat", len(room.seats) - 1), bot)
        return _changed_room(visit)


def rematch(visit: Visit) -> Json:
    with _changing(visit, visit.guest) as room:
        room.rematch()
        return _changed_room(visit)
