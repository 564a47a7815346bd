"""The list of events that later versions of TurboRisk offer a script as `HCount` and `HGet`."""

from array import array
from collections.abc import Sequence
from itertools import chain, zip_longest

from warroom.game.history import Event
from warroom.game.moves import Claim, Correct, Forfeit, Fortify, Occupy, Pass, Place, Trade
from warroom.game.pieces import Territory
from warroom.game.retracing import Retracing
from warroom.game.seen_history import HIDDEN
from warroom.game.view import View

_KINDS = (
    *("ASSIGNMENT", "PLACEMENT", "ATTACK", "OCCUPATION", "FORTIFICATION", "TURN_START"),
    *("TURN_END", "REINFORCEMENT", "CARD_TRADE", "ELIMINATION", "GAME_END"),
)
_FIELDS = (
    *("KIND", "TURN", "PLAYER", "OPPONENT", "FROM", "TO", "ARMIES", "ATTACKER_LOSS"),
    *("DEFENDER_LOSS", "CAPTURED", "FROM_BEFORE", "TO_BEFORE", "FROM_AFTER", "TO_AFTER"),
)
FIELDS = len(_FIELDS)
CONSTANTS = {f"AK_{name}": number for number, name in enumerate(_KINDS, 1)} | {
    f"AF_{name}": number for number, name in enumerate(_FIELDS, 1)
}
_ASSIGNMENT, _PLACEMENT, _ATTACK, _OCCUPATION, _FORTIFICATION, _TURN_START = range(1, 7)
_TURN_END, _REINFORCEMENT, _CARD_TRADE, _ELIMINATION, _GAME_END = range(7, 12)
_FINISHED, _TURN_LIMIT = 1, 3
_SEATS = 10
_MOST_ARMIES = 50_000_000
"""As many as a script sees anywhere else."""


class Actions:
    """One seat's list. `places` gives each TurboRisk number its territory's place on the map.

    Nothing is worked out until `rows` is called. Players and territories count from 1 here.
    """

    def __init__(self, view: View, places: Sequence[int]) -> None:
        self._view, self._places = view, places
        self._writer: _Writer | None = None

    def rows(self) -> "array[int]":
        """Every event so far, `FIELDS` numbers for each."""
        writer, self._writer = self._writer, None  # one that is interrupted halfway is dropped
        if writer is None or writer.past.is_astray():
            writer = _Writer(Retracing(self._view), self._places)
        for event in writer.past.onward():
            writer.add(event)
        self._writer = writer
        return writer.rows


class _Writer:
    """`_armies`, `_mover` and `_reserve` hold what stood before the event that `_view` shows."""

    def __init__(self, past: Retracing, places: Sequence[int]) -> None:
        self.past, self._view = past, past.view
        self.rows = array("i")
        self._lands: dict[int, Territory] = {
            t: past.view.territories[place] for t, place in enumerate(places) if t
        }
        self._numbers = {HIDDEN: 0} | {land.name: t for t, land in self._lands.items()}
        self._has_fog = past.view.rules.game.has_fog
        self._armies = [0] * len(places)
        self._turn = self._counter = self._reserve = self._mover = 0
        self._battle = [self._numbers[land.name] for land in past.view.battle or ()] or [0, 0]
        if past.from_deal:
            self._add_deal()
            self._add_what_follows()
        else:
            self._note_armies()
            self._turn = self._counter = self._view.turn
            self._note_mover()

    def _note_armies(self) -> None:
        self._armies[1:] = [land.armies for land in self._lands.values()]

    def _owner(self, t: int) -> int:
        return self._number(self._lands[t].owner)

    def _note_mover(self) -> None:
        self._mover = self._view.mover + 1
        self._reserve = self._view.players[self._view.mover].reserve

    def _sees_reserve(self) -> bool:
        view = self._view
        return not self._has_fog or view.players[view.mover].team == view.players[view.me].team

    def _number(self, seat: int | None) -> int:
        """None stands for the neutral armies."""
        if seat is not None:
            return seat + 1
        players = self._view.players
        if len(players) < _SEATS:
            return len(players) + 1
        return next((player.seat + 1 for player in players if not player.alive), 0)

    def _row(
        self,
        kind: int,
        player: int,
        *,
        opponent: int = 0,
        source: int = 0,
        target: int = 0,
        armies: int = 0,
        moved: int = 0,
        losses: tuple[int, int] = (0, 0),
    ) -> None:
        """Add an event in which `moved` armies came to the target, from the source if any."""
        on = self._armies
        before = on[source], on[target]
        if source:
            on[source] -= losses[0] + moved
        if target:
            on[target] += moved - losses[1]
        captured = kind == _ATTACK and moved > 0
        counts = [armies, *losses, captured, *before, on[source], on[target]]
        if max(counts) > _MOST_ARMIES:
            counts = [min(count, _MOST_ARMIES) for count in counts]
        self.rows.fromlist([kind, self._counter, player, opponent, source, target, *counts])

    def _add_deal(self) -> None:
        """Territories that got an owner all at once are listed as if dealt round the table."""
        shares: dict[int, list[int]] = {}
        for t, land in self._lands.items():
            if land.armies and land.visible and not self._armies[t]:
                shares.setdefault(self._owner(t), []).append(t)
        hands = [shares[player] for player in sorted(shares)]
        dealt = [t for t in chain(*zip_longest(*hands)) if t]
        for t in dealt:
            self._counter += 1
            self._add_claim(t)
        self._add_extra_armies(dealt)

    def _add_claim(self, t: int) -> None:
        self._row(_ASSIGNMENT, self._owner(t), target=t, armies=1, moved=1)

    def _add_extra_armies(self, territories: Sequence[int]) -> None:
        """The rules place these themselves: a neutral's at the start, and a card's bonus."""
        for t in territories:
            if self._lands[t].visible and (more := self._lands[t].armies - self._armies[t]):
                self._row(_PLACEMENT, self._owner(t), target=t, armies=more, moved=more)

    def add(self, event: Event | None) -> None:
        """None is a move that the fog hid, which may yet have begun a turn."""
        if event is not None:
            self._add_move(event)
        self._add_what_follows()

    def _add_move(self, event: Event) -> None:
        move, player = event.move, event.player + 1
        if not event.turn and isinstance(move, Claim | Place | Pass):
            self._counter += 1
        if isinstance(move, Place):
            t, armies = self._numbers[str(move.territory)], move.armies or 0
            self._row(_PLACEMENT, player, target=t, armies=armies, moved=armies)
        elif isinstance(move, Occupy):
            source, target = self._battle
            armies = move.armies - self._armies[target]
            if not target or not self._lands[target].visible:
                armies = self._armies[source] - self._lands[source].armies if source else 0
            self._add_march(_OCCUPATION, source, target, armies)
        elif isinstance(move, Fortify):
            source, target = self._numbers[str(move.source)], self._numbers[str(move.target)]
            self._add_march(_FORTIFICATION, source, target, move.armies or 0)
        elif isinstance(move, Trade):
            brought = self._view.players[event.player].reserve - self._reserve
            self._row(_CARD_TRADE, player, armies=brought if self._sees_reserve() else 0)
            self._add_extra_armies(list(self._lands))
        elif isinstance(move, Claim):
            self._add_claim(self._numbers[str(move.territory)])
        elif isinstance(move, Pass) and not event.turn:
            self._add_deal()  # after many passes the rest of the board is dealt
        elif isinstance(move, Forfeit):
            self._row(_ELIMINATION, 0, opponent=move.player + 1)
        elif isinstance(move, Correct):
            self._note_armies()
        if event.battle:
            self._battle = [self._numbers[name] for name in event.battle]
            if event.rolls or event.losses or event.took or event.eliminated is not None:
                self._add_rolls(event, *self._battle)

    def _add_march(self, kind: int, source: int, target: int, armies: int) -> None:
        if armies:
            self._row(kind, self._mover, source=source, target=target, armies=armies, moved=armies)

    def _add_rolls(self, event: Event, source: int, target: int) -> None:
        attacker, defender = self._mover, self._number(event.defender)
        rolls = [(roll.attacker_loses, roll.defender_loses) for roll in event.rolls]
        rolls = rolls or [(event.lost, event.killed)]
        if not target:
            defender = 0
        elif self._has_fog:  # a stack that was only guessed was no smaller than its losses
            self._armies[target] = max(self._armies[target] * (not event.took), event.killed)
        if source and self._has_fog:
            moved_in = self._lands[target].armies if event.took else 0
            self._armies[source] = max(self._armies[source], event.lost + moved_in + 1)
        for number, losses in enumerate(rolls, 1):
            moved = self._lands[target].armies if event.took and number == len(rolls) else 0
            self._row(
                _ATTACK,
                attacker,
                opponent=defender,
                source=source,
                target=target,
                armies=moved,
                moved=moved,
                losses=losses,
            )
        if event.eliminated is not None:
            self._row(_ELIMINATION, attacker, opponent=event.eliminated + 1)

    def _add_what_follows(self) -> None:
        view, outcome = self._view, self.past.outcome()
        if self._turn and (view.turn != self._turn or outcome):
            self._row(_TURN_END, self._mover)
        self._note_mover()
        if self._has_fog:
            self._note_armies()
        if outcome:
            winner = 0 if outcome.winner is None else outcome.winner + 1
            how = _TURN_LIMIT if outcome.reason == "round-limit" else _FINISHED
            self._row(_GAME_END, winner, armies=how)
        elif view.turn != self._turn:
            self._turn, self._counter = view.turn, self._counter + 1
            self._row(_TURN_START, self._mover)
            if self._sees_reserve():
                self._row(_REINFORCEMENT, self._mover, armies=self._reserve)
