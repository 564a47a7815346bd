"""What each guest is told of a room. All that it says of the game comes through their own seat."""

import time
from collections.abc import Hashable
from typing import TYPE_CHECKING

from warroom.match.room import Guest
from warroom.screens import Json
from warroom.screens.game.setup_form import rules_in_words
from warroom.screens.game.state import game_screen
from warroom.screens.seat_state import seat_state
from warroom.web.rooms.streams import as_event

if TYPE_CHECKING:
    from warroom.web.rooms.table import Table

_LOBBY: Json = dict.fromkeys(("version", "to_move", "outcome", "position")) | {
    "events": [],
    "legal": [],
}


def room_data(table: "Table", guest: Guest | None) -> Json:
    """Without a `guest`, it is for someone at the door, who is not shown the chat."""
    room, away = table.room, table.away()
    team = guest and room.team_of(guest)
    data: Json = {
        "id": room.id,
        "stage": room.stage,
        "game": room.game,
        "revision": room.changes + room.chat.count_for(team),
        "you": guest and guest.seat,
        "is_host": bool(guest and guest.is_host),
        "rules": room.rules,
        "rules_in_words": rules_in_words(table.offer, room.rules),
        "map": room.map,
        "advice": room.advice,
        "turn_seconds": room.clock and room.clock.seconds,
        "seconds_left": None,
        "seal": room.seal,
        "watchers": table.watching(),
        "trouble": table.trouble,
        "seats": [
            {
                "name": seat.name,
                "colour": seat.colour,
                "bot": seat.bot,
                "open": seat.is_open,
                "away": number in away,
                "team": seat.team,
            }
            for number, seat in enumerate(room.seats)
        ],
        "chat": room.chat.read_by(team) if guest else [],
    }
    if guest and (guest.is_host or guest.seat is not None):
        data |= {"invite": room.invite, "watch": room.watch}
    return data


def _seconds_left(table: "Table", guest: Guest) -> float | None:
    clock, now = table.room.clock, time.time()
    if clock is None or table.room.stage != "playing":
        return None
    game = table.match.game
    if game.rules.game.has_fog and game.turns and guest.seat not in (game.mover, game.player):
        is_timed = table.match.bots[game.mover] is None
        return round(clock.seconds_left_of_turn(now), 1) if is_timed else None
    left = clock.seconds_left(now)
    return left and round(left, 1)


def timed_room(table: "Table", guest: Guest) -> Json:
    return room_data(table, guest) | {"seconds_left": _seconds_left(table, guest)}


def for_program(table: "Table", guest: Guest, since: int | None) -> Json:
    is_lobby = table.room.stage == "lobby"
    state = _LOBBY if is_lobby else seat_state(table.match, guest.seat, since)
    return state | {"room": timed_room(table, guest)}


def for_page(table: "Table", guest: Guest) -> Json:
    is_lobby = table.room.stage == "lobby"
    state = None if is_lobby else game_screen(table.match.at_seat(guest.seat), None)
    return {"room": timed_room(table, guest), "state": state}


def tell_everyone(table: "Table") -> None:
    """A guest gets an event only for a change that they can see, or its coming would be a hint.

    Those who see the same, as all watchers do, share the work of making it.
    """
    rooms: dict[Hashable, Json] = {}
    events: dict[Hashable, bytes] = {}
    for stream in table.streams:
        guest = stream.guest
        viewer = guest.seat, guest.is_host
        room = rooms[viewer] = rooms.get(viewer) or room_data(table, guest)
        version = None if room["stage"] == "lobby" else table.match.at_seat(guest.seat).version
        if (room, version) == (stream.told, stream.since):
            continue
        is_new_game = stream.told and (stream.told["game"] != room["game"] or stream.since is None)
        since = 0 if is_new_game else stream.since
        if (kind := (viewer, stream.is_page, since)) not in events:
            news = for_page(table, guest) if stream.is_page else for_program(table, guest, since)
            events[kind] = as_event(news)
        stream.told, stream.since = room, version
        stream.send(events[kind])
