"""Asks a script what TurboRisk would ask it, when TurboRisk would, and answers in move codes."""

import sys
from array import array
from contextlib import closing
from itertools import combinations_with_replacement
from typing import Any

from warroom.bots.pascal.host import Host
from warroom.bots.pascal.program import Program
from warroom.bots.pascal.signatures import PROCEDURES
from warroom.errors import IllegalMoveError
from warroom.game import pilot
from warroom.game.moves import Attack, Claim, Fortify, Occupy, Pass, Place, Trade
from warroom.game.phases import ATTACK, FORTIFY, OCCUPY, REINFORCE
from warroom.game.retracing import turn_again
from warroom.game.view import View
from warroom.maps.map import KINDS
from warroom.pace import spend

Code = tuple[Any, ...]

_LANDS, _SEATS, _BUFFERS = 42, 10, 500
_PROCEDURES = tuple(PROCEDURES)
_ASSIGNMENT, _PLACEMENT, _ATTACK, _OCCUPATION, _FORTIFICATION = range(5)
_SCRIPT = "script"
"""The key in memory for the name of the script, once its main block has run. A buffer's key is
its number."""
_NEUTRAL = "neutral"
"""The key for the neutral armies' player number, which they keep even once they are gone."""
_WILD = KINDS.index("wild")
# By the number of wild cards and of other kinds in a set, TurboRisk's order among equal values.
_SHAPES = [(0, 3), (1, 2), (2, 1), (3, 0), (0, 1), (1, 1)]
_SETS = [
    kinds
    for shape in _SHAPES
    for kinds in combinations_with_replacement(range(len(KINDS)), 3)
    if (kinds.count(_WILD), len(set(kinds) - {_WILD})) == shape
]


class ScriptSeat:
    """One script in one seat of one game. An illegal answer is a slip, and has no other effect.

    The buffers go to the seat's memory whenever the globals are about to be zeroed: after each
    call in set-up, and after a turn's last. So a script that joins in the middle of a turn gets
    back both by being asked that turn's questions again.
    """

    def __init__(self, program: Program, file_name: str, view: View) -> None:
        self._program, self._file_name = program, file_name
        self._view, self._seat, self._memory = view, view.me, view._memory()
        self._state: pilot.State = view._engine()
        self._lasting = self._memory.lasting
        self._edition = 0

    # Keeping up with the game

    def _join(self) -> None:
        self._edition = self._memory.edition
        self._host = Host(self._view)
        self._places = array("i", self._host.places)
        self._run = self._program.start(self._host)
        self._turn, self._main_has_run = 0, False
        if not self._lasting:
            return
        self._recall_buffers()
        state = self._state
        if state.phase != REINFORCE or state.placing or state.conquered:  # it has had questions
            with closing(turn_again(self._view)) as events:
                for event in events:
                    if event.player == self._seat:
                        self._ask_again(type(event.move))

    def _ask_again(self, move: type) -> None:
        state = self._state
        if state.phase == REINFORCE and move is not Trade and state.reserve[self._seat]:
            self.place()
        elif state.phase == ATTACK:
            self.attack()
        elif state.phase == OCCUPY:
            self.occupy()

    def _recall_buffers(self) -> None:
        host, values = self._host, self._memory.values()
        self._stored, self._stored_neutral = array("d", [0]) * (_BUFFERS + 1), 0
        self._named = self._main_has_run = values.get(_SCRIPT) == self._file_name.lower()
        if not self._named:
            return
        for n in range(1, _BUFFERS + 1):
            value = values.get(str(n))
            if isinstance(value, int | float) and abs(value) <= sys.float_info.max:
                host.buffers[n] = self._stored[n] = value
        spare = [host.players + 1] if host.players < _SEATS else range(1, _SEATS + 1)
        if values.get(_NEUTRAL) in spare:
            host.neutral = self._stored_neutral = int(values[_NEUTRAL])

    def _store_buffers(self) -> None:
        host = self._host
        changes: dict[str, Any] = {}
        if not self._named:  # whatever is there belongs to another bot
            changes = dict.fromkeys(self._memory.texts())
            changes[_SCRIPT], self._named = self._file_name.lower(), True
        if host.neutral != self._stored_neutral:
            changes[_NEUTRAL] = self._stored_neutral = host.neutral
        for n in range(1, _BUFFERS + 1):
            if host.buffers[n] != self._stored[n]:
                self._stored[n] = host.buffers[n]
                changes[str(n)] = _shortest(host.buffers[n])
        if changes:
            self._memory.update(changes)

    # Calls

    def _note_error(self) -> None:
        if (error := self._run.error) is not None:
            self._view._slip(self._file_name, error.line, f"Run-time error: {error.cause}")

    def _slip(self, procedure: int, cause: str) -> None:
        name = _PROCEDURES[procedure]
        self._view._slip(self._file_name, self._program.line_of(name), f"{name.title()} {cause}")

    def _catch_up(self) -> None:
        if self._edition != self._memory.edition:
            self._join()
        if not self._main_has_run:
            self._main_has_run = True
            self._run.main()
            self._note_error()

    def _ask(self, procedure: int, source: int, target: int) -> int:
        """Call a procedure, and return its first answer. Only `Occupation` is told territories."""
        turn = self._state.turns
        if turn != self._turn or not turn:
            self._turn = turn
            self._run.zero_globals()
        self._host.refresh()
        if procedure == _ATTACK and self._state.board.trench:
            self._host.hide_conquerors()
        if self._run.ask(procedure, source, target, 0):
            self._note_error()
        if self._host.aborted:  # if the game were dropped, a losing script could avoid its losses
            self._host.aborted = False
            self._slip(procedure, "wants the game stopped, but UAbortGame does nothing here")
        if self._lasting:
            self._memory.asked_at = self._state.moves
            if not turn or procedure == _FORTIFICATION:
                self._store_buffers()
        return self._run.answer(0)

    def _place_of(self, t: int) -> int:
        """A territory's place on the map, or -1 if a script's number names none."""
        return self._places[t] if 1 <= t <= _LANDS else -1

    def _number_of(self, place: int) -> int:
        t = _LANDS
        while t and self._places[t] != place:
            t -= 1
        return t

    def _is_held(self, place: int, owner: int) -> bool:
        return place >= 0 and self._state.land.owner[place] == owner

    def _is_friendly(self, place: int) -> bool:
        land = self._state.land
        return place >= 0 and not land.board.is_enemy(self._seat, land.owner[place])

    # Decisions

    def claim(self) -> Code:
        self._catch_up()
        place = self._place_of(self._ask(_ASSIGNMENT, 0, 0))
        if self._is_held(place, self._state.land.nobody):
            return Claim, self._seat, place
        self._slip(_ASSIGNMENT, "names no free territory")
        return Pass, self._seat

    def trade(self) -> Code | None:
        """The set worth most. Of cards of one kind, those that picture its own land go first."""
        cards = self._state.cards
        hand = cards.hand(self._seat)
        by_kind: list[list[int]] = [[], [], [], []]
        for own in (True, False):
            for card in hand:
                if self._is_held((card >> 2) - 1, self._seat) == own:
                    by_kind[card & 3].append(card)
        best, most = None, 0
        for a, b, c in _SETS:
            second, third = int(b == a), (c == a) + (c == b)
            if by_kind[a] and len(by_kind[b]) > second and len(by_kind[c]) > third:
                three = by_kind[a][0], by_kind[b][second], by_kind[c][third]
                value = cards.value(self._seat, three[0], three[1], three[2])
                if value > most:
                    best, most = (Trade, self._seat, *three), value
        return best

    def place(self) -> Code:
        self._catch_up()
        place = self._place_of(self._ask(_PLACEMENT, 0, 0))
        if self._is_held(place, self._seat):
            return Place, self._seat, place, 1
        if self._is_friendly(place):
            return Place, self._seat, self._own_front_near(place), 1
        self._slip(_PLACEMENT, "names no territory of its own")
        return Pass, self._seat

    def _own_front_near(self, place: int) -> int:
        """Where an army goes that the script puts on a teammate, taking that land for its own."""
        land, named = self._state.land, self._number_of(place)
        best, least = -1, 2 * _LANDS + 1
        for t in range(1, _LANDS + 1):
            if land.owner[self._places[t]] == self._seat:
                away = self._host.TDistance(named, t) + _LANDS * (not land.hostile[self._places[t]])
                if away < least:
                    best, least = self._places[t], away
        return best

    def attack(self) -> Code | None:
        self._catch_up()
        while (first := self._ask(_ATTACK, 0, 0)) < 0:
            spend(1)  # a script may never stop asking, and the hang limit must get in
        if not first:
            return None
        land = self._state.land
        source, target = self._place_of(first), self._place_of(self._run.answer(1))
        if not self._is_held(source, self._seat):
            self._slip(_ATTACK, "starts from no territory of its own")
        elif land.armies[source] < 2:
            self._slip(_ATTACK, "starts from a territory with one army")
        elif not self._is_enemy_neighbour(source, target):
            self._slip(_ATTACK, "aims at no enemy neighbour")
        elif not land.may_attack_from(source):
            self._slip(_ATTACK, "starts from land taken in this turn, which trench forbids")
        elif land.board.forbids and not land.may_roll(source, target):
            self._slip(_ATTACK, "is outnumbered, which these rules forbid")
        else:
            return Attack, self._seat, source, target, 1, 0, True
        return None

    def _is_enemy_neighbour(self, source: int, target: int) -> bool:
        land = self._state.land
        if target < 0 or not land.board.borders(source, target):
            return False
        return land.board.is_enemy(self._seat, land.owner[target])

    def occupy(self) -> Code:
        self._catch_up()
        state = self._state
        if state.phase != OCCUPY:  # compiled code must not look up a battle that there is not
            raise IllegalMoveError("There is no conquest to move into.")
        battle = state.battle
        self._ask(_OCCUPATION, self._number_of(battle.source), self._number_of(battle.target))
        more = self._run.answer(2)
        armies = state.least_in() + max(more, 0)
        if armies <= state.most_in():
            return Occupy, self._seat, armies
        self._slip(_OCCUPATION, "leaves no army behind")
        return Occupy, self._seat, state.least_in()

    def fortify(self) -> Code | None:
        if self._state.phase == FORTIFY:  # TurboRisk asks once a turn
            return None
        self._catch_up()
        land, first = self._state.land, self._ask(_FORTIFICATION, 0, 0)
        if first <= 0 or not land.board.may_fortify:
            return None
        source, target = self._place_of(first), self._place_of(self._run.answer(1))
        armies = self._run.answer(2)
        if not self._is_held(source, self._seat):
            self._slip(_FORTIFICATION, "starts from no territory of its own")
        elif not self._is_friendly(target) or not self._reaches(source, target):
            self._slip(_FORTIFICATION, "aims at no territory of its own within reach")
        elif armies < 1:
            self._slip(_FORTIFICATION, "moves no army")
        elif armies >= land.armies[source]:
            self._slip(_FORTIFICATION, "leaves no army behind")
        else:
            return Fortify, self._seat, source, target, armies
        return None

    def _reaches(self, source: int, target: int) -> bool:
        land = self._state.land
        return land.board.borders(source, target) or target in land.reach(source)


def _shortest(value: float) -> float | None:
    """A buffer as a record writes it: zero is left out, and a whole number has no point."""
    return int(value) or None if value.is_integer() and abs(value) < 1e15 else value
