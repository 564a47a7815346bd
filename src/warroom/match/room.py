"""Who is in a room, and by which key. Each method checks first, and only then changes anything."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from warroom.bots.levels import level_of
from warroom.errors import InputError, LimitError
from warroom.game.seats import MOST_PLAYERS
from warroom.match.chat import LONGEST_LINE, Chat, read_words
from warroom.match.clock import Clock
from warroom.match.limits import LONGEST_NAME
from warroom.reading import quote, tidy

MOST_WATCHERS = 50
MOST_GAMES = 100
"""In one room, since each rematch leaves a file."""
HOST = "Host"

_KEY_BYTES = 24
_INVITE_BYTES = 16
"""An invite is shorter, so that its QR code is easier to scan."""


class TakenError(InputError):
    """What was asked for is sound, but the room is no longer, or not yet, ready for it."""


def digest(key: str) -> str:
    """A room keeps only this of a key, so that a copy of its file lets nobody take a seat."""
    return sha256(key.encode("utf-8", "replace")).hexdigest()


def new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def new_invite() -> str:
    return secrets.token_urlsafe(_INVITE_BYTES)


class Guest(NamedTuple):
    """Whoever holds a key, known by its digest."""

    digest: str
    seat: int | None = None
    is_host: bool = False

    @property
    def is_watcher(self) -> bool:
        return self.seat is None and not self.is_host


@dataclass
class Seat:
    team: int
    colour: int
    bot: str | None = None
    name: str | None = None
    digest: str | None = None
    is_late: bool = False
    """A bot had to finish a turn, and the person has not been back since."""

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.digest is None


@dataclass
class Room:
    id: str
    host: str
    """The digest of the host's key."""
    seats: list[Seat]
    rules: str
    map: str
    advice: bool = False
    clock: Clock | None = None
    invite: str = field(default_factory=new_invite)
    watch: str = field(default_factory=new_invite)
    watchers: dict[str, str] = field(default_factory=dict)
    """Each watcher's name, by the digest of their key, oldest first."""
    chat: Chat = field(default_factory=Chat)
    stage: Literal["lobby", "playing", "over"] = "lobby"
    game: int = 1
    seal: str | None = None
    changes: int = 0
    """How many changes everyone could see, apart from the chat."""

    def __post_init__(self) -> None:
        """A room may come from a file, where anything could have happened to it."""
        tallies = [self.chat.counts, *(line.numbers for line in self.chat.lines)]
        numbers = [number for seat in self.seats for number in (seat.team, seat.colour)]
        if any(len(tally) != MOST_PLAYERS + 1 for tally in tallies):
            raise InputError("The chat's counts are not one for each team.")
        if len(self.seats) < 2 or not all(0 <= number < MOST_PLAYERS for number in numbers):
            raise InputError("The seats do not make a game.")

    def guest(self, key_digest: str) -> Guest | None:
        if key_digest == self.host:
            return Guest(key_digest, is_host=True)
        for number, seat in enumerate(self.seats):
            if seat.digest == key_digest:
                return Guest(key_digest, number)
        return Guest(key_digest) if key_digest in self.watchers else None

    def team_of(self, guest: Guest) -> int | None:
        return None if guest.seat is None else self.seats[guest.seat].team

    def name_of(self, number: int) -> str:
        seat = self.seats[number]
        return seat.name or level_of(seat.bot) or seat.bot or f"Seat {number + 1}"

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_open]

    def _seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise InputError(f"The seats are numbered 0 to {len(self.seats) - 1}.", argument="seat")
        return self.seats[number]

    def _free_name(self, typed: str, others: Iterable[Seat]) -> str:
        name = read_words(typed, "name", LONGEST_NAME)
        if any(tidy(seat.name or "") == tidy(name) for seat in others):
            message = f"A player here is called {quote(name)}. Choose another name."
            raise InputError(message, argument="name")
        return name

    def _give_colour(self, seat: Seat, colour: int) -> None:
        """A person may take a bot's or an empty seat's colour, which then gets theirs."""
        if not 0 <= colour < MOST_PLAYERS:
            raise InputError(f"A colour is from 0 to {MOST_PLAYERS - 1}.", argument="colour")
        for other in self.seats:
            if other.colour == colour and other is not seat:
                if other.digest is not None or self.stage != "lobby":
                    raise TakenError("That colour is taken. Choose another.", argument="colour")
                other.colour = seat.colour
        seat.colour = colour

    def join(self, name: str, colour: int | None, number: int | None) -> tuple[int, str]:
        """Seat a person, and return the seat's number and key."""
        if not self.open_seats:
            raise TakenError("Every seat is taken. You can still watch.")
        number = self.open_seats[0] if number is None else number
        if not (seat := self._seat(number)).is_open:
            raise TakenError("That seat is taken. Choose another.", argument="seat")
        name = self._free_name(name, (other for other in self.seats if other is not seat))
        if colour is not None:
            self._give_colour(seat, colour)
        if self.stage != "lobby":
            self.chat.announce(f"{name} has taken the seat of {self.name_of(number)}.")
        key = new_key()
        seat.name, seat.digest = name, digest(key)
        self.changes += 1
        return number, key

    def add_watcher(self, name: str | None, present: Collection[str]) -> str:
        """In a full room the oldest watcher who is not `present` makes way."""
        # A seat keeps the name of one who has left it, and they may stay to watch.
        people = (seat for seat in self.seats if seat.digest is not None)
        name = self._free_name(name, people) if name and name.strip() else "A watcher"
        if tidy(name) == tidy(HOST):
            raise InputError("That is what the host is called. Choose another.", argument="name")
        if len(self.watchers) >= MOST_WATCHERS:
            gone = next((watcher for watcher in self.watchers if watcher not in present), None)
            if gone is None:
                raise LimitError(f"{MOST_WATCHERS} people are watching, which is the limit.")
            del self.watchers[gone]
        key = new_key()
        self.watchers[digest(key)] = name
        return key

    def _vacate(self, number: int, bot: str | None) -> None:
        seat = self.seats[number]
        seat.bot, seat.digest, seat.is_late = bot, None, False
        if self.stage == "lobby":
            seat.name = None
        self.changes += 1

    def hand_over(self, number: int, bot: str | None) -> None:
        """Give a seat to a bot, or open it for a newcomer. Its key stops working."""
        seat = self._seat(number)
        if seat.bot == bot and seat.digest is None:
            return
        if self.stage != "lobby" or seat.digest is not None:
            whose = f"the seat of {self.name_of(number)}"
            self.chat.announce(
                f"The host has given {whose} to the bot {level_of(bot) or bot}."
                if bot
                else f"The host has opened {whose} for a newcomer."
            )
        self._vacate(number, bot)

    def fill_with(self, bot: str) -> None:
        if self.stage != "lobby":
            raise TakenError("The game has begun already.")
        for number in self.open_seats:
            self._vacate(number, bot)

    def leave(self, guest: Guest, bot: str) -> None:
        """In the middle of a game the `bot` plays on, so that the others need not wait."""
        if guest.is_host:
            raise InputError("The host cannot leave the room, but can close it.")
        if guest.seat is None:
            del self.watchers[guest.digest]
        elif self.stage == "playing":
            self.chat.announce(f"{self.name_of(guest.seat)} has left, and a bot plays on.")
            self._vacate(guest.seat, bot)
        else:
            self.chat.announce(f"{self.name_of(guest.seat)} has left.")
            self._vacate(guest.seat, None)

    def say(self, guest: Guest, text: str, to: str) -> None:
        if to not in ("table", "team"):
            raise InputError(f"Chat goes to the table or the team, not {quote(to)}.", argument="to")
        team = self.team_of(guest) if to == "team" else None
        if to == "team" and sum(seat.team == team for seat in self.seats) < 2:
            raise InputError("You have no team to talk to.", argument="to")
        if guest.seat is None:
            name = self.watchers.get(guest.digest, HOST)
        else:
            name = self.name_of(guest.seat)
        self.chat.add(guest.seat, name, read_words(text, "text", LONGEST_LINE), team)

    def note_late(self, number: int) -> None:
        if not self.seats[number].is_late:
            self.seats[number].is_late = True
            self.chat.announce(f"{self.name_of(number)} ran out of time, so a bot stood in.")

    def begin(self, seal: str) -> None:
        self.stage, self.seal = "playing", seal
        self.clock = self.clock and Clock(self.clock.seconds)
        self.changes += 1

    def end(self) -> None:
        self.stage = "over"
        self.changes += 1

    def rematch(self) -> None:
        """Back to the lobby, with everyone in their seat."""
        if self.stage != "over":
            raise TakenError("A rematch must wait until this game is over.")
        if self.game >= MOST_GAMES:
            raise LimitError(f"A room's limit is {MOST_GAMES} games. Open another room.")
        self.stage, self.seal = "lobby", None
        self.game += 1
        for seat in self.seats:
            seat.is_late = False
            seat.name = seat.name if seat.digest else None
        self.chat.announce(f"The host has called a rematch. This is game {self.game}.")
