"""A game with its people and bots."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeGuard

from warroom.bots.base import Bot
from warroom.bots.protocol.command import names_command
from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event, History
from warroom.game.seats import MOST_PLAYERS
from warroom.match import actions, limits
from warroom.match.offer import Offer
from warroom.reading import quote
from warroom.show.words import printable

if TYPE_CHECKING:
    from warroom.match.at_seat import AtSeat

STAND_IN = "greedy"
SECONDS = 1.0
"""After so long a request stops making moves, and leaves the rest to the next request."""

_UNDOABLE = (moves.Claim, moves.Place, moves.Trade, moves.Occupy)
_MOST_UNDONE = 10**9
_VERSIONS_A_TURN = 10**10


def _bots_named(game: Game) -> list[str | None]:
    """The bot that the game's notes name for each seat. Without those, people play every seat."""
    bots = game.notes.get("bots")
    if isinstance(bots, list) and len(bots) == len(game.players) and game.dice != "real":
        return [None if bot is None else str(bot) for bot in bots]
    return [None] * len(game.players)


def are_colours(given: object, seats: int) -> TypeGuard[list[int]]:
    """Whether it is a list with a different colour's number for each seat."""
    if not isinstance(given, list) or len(given) != seats:
        return False
    return len({n for n in given if type(n) is int and 0 <= n < MOST_PLAYERS}) == seats


def is_fogged(game: Game) -> bool:
    """Whether fog hides a part of the game from a person whose team is still in it."""
    if not game.rules.game.has_fog or game.over:
        return False
    players = game.public_view().players
    people = {players[seat].team for seat, bot in enumerate(_bots_named(game)) if bot is None}
    return any(player.alive and player.team in people for player in players)


class Match:
    """A game and who plays each seat. Its host stores the game, and lets in one caller at a time.

    The game's notes hold `bots`, a name or null for each seat, and `undone`, a count of moves.
    They may hold `colours`, a number for each seat, and with real dice `you`, the seat of whoever
    follows the table, and that person's `actions`.
    """

    has_own_screen = False
    """Whether it is one viewer's match, where any other people have screens of their own."""

    def __init__(self, id: str, game: Game, offer: Offer) -> None:
        self.id, self.game, self._offer = id, game, offer
        self.notices = list(game.map.caveats)
        self.bots = [self._bot_here(seat, wanted) for seat, wanted in enumerate(_bots_named(game))]
        """The name of the bot that plays each seat, or None for a person."""
        self._seated: dict[tuple[int, str], Bot] = {}
        self._forfeits: list[History] = []
        """The history up to each forfeit so far."""
        self._searched = 0
        """How many moves have been searched for forfeits."""
        self._screens: dict[int | None, AtSeat] = {}

    def _bot_here(self, seat: int, wanted: str | None) -> str | None:
        """The bot that plays for the one wanted. If it is another, a notice says why."""
        offer, name = self._offer, self.game.players[seat]
        found = None if wanted is None else offer.bot_name(wanted)
        if wanted is not None and found is None:
            found = STAND_IN
            shown = "that a command runs" if names_command(wanted) else quote(wanted)
            self.notices.append(
                f"The bot {shown} is not here, so {STAND_IN} plays for {name}. "
                + offer.how_to_add_a_bot
            )
        try:
            offer.expect_map(found, self.game.map)
        except InputError as error:
            found = STAND_IN
            self.notices.append(f"{error} Here {STAND_IN} plays for {name}.")
        if found == "field-marshal" and not limits.JUDGING_EFFORT:
            found = "marshal"
            self.notices.append(
                "Without the compiled build field-marshal would take minutes over a turn, so "
                f"marshal plays for {name}."
            )
        return found

    def at_seat(self, seat: int | None) -> "AtSeat":
        """This match as a seat has it on a screen of its own, or for None as a watcher has it."""
        from warroom.match.at_seat import AtSeat  # it is built on this class

        if seat not in self._screens:
            self._screens[seat] = AtSeat(self, seat)
        return self._screens[seat]

    def seat_bot(self, seat: int, name: str | None) -> None:
        """Hand a seat to a bot, or with None to a person. Then save the game, for its notes."""
        self.bots[seat] = self._bot_here(seat, name)
        named = _bots_named(self.game)
        named[seat] = name
        self.game.notes["bots"] = named

    def rename(self, seat: int, name: str) -> None:
        """Give a seat a newcomer's name, in missions and the past too. Then save the game."""
        names = list(self.game.players)
        names[seat] = name
        self.game._rename(names)

    @property
    def steps(self) -> History:
        """The whole history, secrets included, for a view to filter step by step."""
        return self.game._keep_history()

    @property
    def undone(self) -> int:
        """How many moves have ever been taken back."""
        count = self.game.notes.get("undone")
        return count if type(count) is int and 0 <= count <= _MOST_UNDONE else 0

    @property
    def changes(self) -> int:
        """A number that rises with every move and every undo, so no two states share one."""
        return len(self.game.history) + 2 * self.undone

    @property
    def version(self) -> int:
        """The page's name for the state. No two in which a person may move share one.

        In fog it counts only turns and what people did, since the bots' moves may be hidden.
        """
        game = self.game
        if not game.rules.game.has_fog:
            return self.changes
        this_turn = takewhile(lambda event: event.turn == game.turns, reversed(game.history))
        made = sum(self.bots[event.player] is None for event in this_turn) + 2 * self.undone
        return game.turns * _VERSIONS_A_TURN + 2 * made + (self.waiting != "bot")

    @property
    def is_fogged(self) -> bool:
        return is_fogged(self.game)

    def team_of(self, seat: int) -> int:
        return self.game.public_view().players[seat].team

    @property
    def waiting(self) -> str | None:
        if self.game.over:
            return None
        return "person" if self.bots[self.game.player] is None else "bot"

    @property
    def needs_thought(self) -> bool:
        """Whether a bot is to move that thinks for a large part of a second. Others take 1 ms."""
        game = self.game
        is_own_turn = game.turns > 0 and not game.over and game.player == game.mover
        return is_own_turn and self.bots[game.player] == "field-marshal"

    @property
    def decider(self) -> int:
        """Whose decision the screen shows it to be.

        Which bot must pick dice could tell of a battle in the fog.
        """
        return self.game.mover if self.is_fogged and self.waiting == "bot" else self.game.player

    @property
    def people(self) -> list[int]:
        """The seats of the people at the screen. At a real table, the others have none."""
        if self.you is not None:
            return [self.you]
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    @property
    def you(self) -> int | None:
        """In a game at a real table, the seat of the person who follows it. Otherwise None."""
        if self.game.dice != "real":
            return None
        seat = self.game.notes.get("you")
        return seat if type(seat) is int and 0 <= seat < len(self.bots) else 0

    @property
    def colours(self) -> list[int]:
        """The number of each seat's colour."""
        noted, seats = self.game.notes.get("colours"), len(self.bots)
        return list(noted) if are_colours(noted, seats) else list(range(seats))

    @property
    def lone_person(self) -> int | None:
        """The seat of a person with nobody else at the screen, whose secrets it may always show."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def forfeits(self) -> dict[int, str]:
        """The reason, for each seat that has forfeited. A bot's own message waits for the end."""
        game = self.game
        unsearched = self.steps.since(self._searched)
        self._forfeits += [s for s in unsearched if isinstance(s.event.move, moves.Forfeit)]
        self._searched = len(game.history)
        seen = game.public_view()._as_seen
        told = [step.event if game.over else seen(step) for step in self._forfeits]
        return {
            move.player: move.reason or "left the game"
            for event in told
            if event and isinstance(move := event.move, moves.Forfeit)
        }

    def copy(self) -> "Match":
        """The match as it stands, to think about while play goes on."""
        return Match(self.id, self.game.at(), self._offer)

    def expect_person(self) -> None:
        if self.game.over:
            raise IllegalMoveError("The game is over.")
        if self.waiting != "person":
            raise IllegalMoveError(f"It is for {self.game.players[self.decider]} to move.")

    def play(self, move: moves.Move, **told: Any) -> None:
        """Make a person's move. A bot that must pick dice against it does so.

        At a real table it is `told` the results, as `Game.play` is.
        """
        if not isinstance(move, moves.Correct):  # a game that ended by a slip can be corrected
            self.expect_person()
        self.game.play(move, **told)
        view = self.game.view(self.game.mover)
        if view.phase == "defend":
            self.run_bots(lambda: view.phase != "defend", time.monotonic() + SECONDS)

    def run_bots(self, enough: Callable[[], bool], deadline: float) -> None:
        """Let bots move until a person must decide or is put out, `enough`, or the `deadline`.

        In fog the deadline waits for the end of a turn, or the pauses would tell how long it was.
        """
        if self.waiting != "bot":
            return
        self._run(self.bots, enough, deadline, pausing_for=self.people)

    def finish_turn(self, deadline: float) -> bool:
        """Let a bot make the moves that a late person owes. The seat stays theirs.

        Those are the rest of their turn, or of their defence against one attack. Returns whether
        they are all made: the `deadline`, or a person who must defend, may come first.
        """
        game = self.game
        if self.waiting != "person":
            return True
        late, mover, turn = game.player, game.mover, game.turns
        view = game.view(late)

        def is_done() -> bool:
            has_moved_on = game.over or (game.mover, game.turns) != (mover, turn)
            return has_moved_on or (late != mover and view.phase != "defend")

        bots = [STAND_IN if seat == late else name for seat, name in enumerate(self.bots)]
        self._run(bots, is_done, deadline)
        return is_done()

    def _bot(self, seat: int, name: str) -> Bot:
        if (seat, name) not in self._seated:
            self._seated[seat, name] = self._offer.seat(name, self.game, seat)
        return self._seated[seat, name]

    def _run(
        self,
        bots: Sequence[str | None],
        enough: Callable[[], bool],
        deadline: float,
        pausing_for: Sequence[int] = (),
    ) -> None:
        """Play also pauses when one of the seats `pausing_for` is put out."""
        game, known, in_fog = self.game, len(self.game.faults), self.is_fogged

        def pause(event: Event) -> bool:
            too_many = isinstance(event.move, moves.Place) and limits.too_many_armies(game)
            is_late = time.monotonic() > deadline and not (in_fog and event.turn == game.turns)
            return too_many or event.eliminated in pausing_for or enough() or is_late

        seated = [name and self._bot(seat, name) for seat, name in enumerate(bots)]
        think = self._offer.think_elsewhere
        while True:
            if think and self.needs_thought:
                for move in think(self):
                    game.play(move)
            else:
                game.run(seated, until=lambda e: pause(e) or bool(think and self.needs_thought))
            if self.waiting != "bot" or pause(game.history[-1]):
                break
        for fault in game.faults[known:]:
            told = f"{game.players[fault.seat]} forfeited: {fault.reason}\n{fault.traceback}"
            print(printable(told), file=sys.stderr, flush=True)

    @contextmanager
    def one_action(
        self, save: Callable[[], None], amends: bool = False
    ) -> Iterator[list[actions.Deed]]:
        """At a real table, the moves made within are undone as one, and a refusal leaves none.

        Deeds added to the list are kept with them. If it `amends` the last action, it joins that.
        """
        game, deeds = self.game, list[actions.Deed]()
        first = len(game.history)
        begun = actions.last_action(game) if amends else actions.Action(first, first)
        try:
            yield deeds
        except InputError:
            while len(game.history) > first:
                game.undo()
            raise
        action = actions.Action(begun.start, len(game.history), (*begun.deeds, *deeds))
        if action.deeds or action.end - action.start > 1:
            actions.note(game, action)
            save()

    def _showed_nothing(self, event: Event) -> bool:
        if isinstance(event.move, moves.Capital):
            return not self.game.turns or self.game.rules.game.capitals != "secret"
        if isinstance(event.move, moves.Fortify | moves.Pass):
            return 0 < event.turn == self.game.turns
        return isinstance(event.move, _UNDOABLE)

    def _lifted_fog(self, seat: int) -> bool:
        """Whether the last move showed the seat any land that was hidden from it."""
        before = self.game.at(len(self.game.history) - 1)
        pairs = zip(before.view(seat).territories, self.game.view(seat).territories, strict=True)
        return any(
            now.visible > was.visible or now.owner_visible > was.owner_visible for was, now in pairs
        )

    def moves_to_undo(self) -> int:
        """The moves back to a person's last, or 0 if any showed dice, a card or secret capitals.

        Bots' moves are taken back only in set-up, and nobody takes back another person's. At a
        real table nothing is hidden by taking a move back, so any action may be. In fog neither a
        bot's move may be, nor one that lifted any.
        """
        if self.you is not None:
            return len(self.game.history) - actions.last_action(self.game).start
        for count, event in enumerate(reversed(self.game.history), 1):
            if self.game.over or not self._showed_nothing(event):
                break
            if self.bots[event.player] is None:
                if self.is_fogged and self._lifted_fog(event.player):
                    break
                return count if event.player == self.game.player or len(self.people) == 1 else 0
            if event.turn or self.is_fogged:
                break
        return 0

    def undo(self, save: Callable[[], None]) -> None:
        """`save` stores the game's notes. It comes first, so a crash cannot repeat a version."""
        if not (count := self.moves_to_undo()):
            raise IllegalMoveError(
                "There is nothing to take back: dice have been rolled, or play has moved on."
            )
        self.game.notes["undone"] = self.undone + count
        if self.you is not None:
            actions.forget_since(self.game, len(self.game.history) - count)
        save()
        for _ in range(count):
            self.game.undo()
        self._searched = min(self._searched, len(self.game.history))
        self._forfeits = [step for step in self._forfeits if len(step) <= self._searched]
