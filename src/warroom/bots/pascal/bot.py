"""A bot that asks a script what TurboRisk would ask it, when TurboRisk would."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, ClassVar

from warroom.bots.base import Bot
from warroom.bots.pascal.board import expect_map
from warroom.bots.pascal.host import Host
from warroom.bots.pascal.program import Program, RunTimeError
from warroom.game.moves import Attack, Fortify, Pass, Place
from warroom.game.view import View
from warroom.maps.map import KINDS, Card, Map

_WILD = KINDS.index("wild")
# By the number of wild cards and of other kinds in a set, TurboRisk's order among equal values.
_TRADE_ORDER = [(0, 3), (1, 2), (2, 1), (3, 0), (0, 1), (1, 1)]


class ScriptSeat:
    """One script in one seat of one game. An illegal answer is a slip, and has no other effect."""

    def __init__(self, program: Program, file_name: str, view: View, caching: bool) -> None:
        self._program, self._file_name, self._view = program, file_name, view
        self._host = Host(view, caching)
        self._lands = [view.territories[place] for place in self._host.places]
        self._turn = 0
        self._run = program.start(self._host)
        self._note(self._run.main())

    def _note(self, error: RunTimeError | None) -> None:
        if error is not None:
            self._view._slip(self._file_name, error.line, f"Run-time error: {error.cause}")

    def _slip(self, procedure: str, cause: str) -> None:
        line = self._program.line_of(procedure)
        self._view._slip(self._file_name, line, f"{procedure.title()} {cause}")

    def _ask(self, procedure: str, *parameters: int) -> Sequence[int]:
        turn, host = self._view.turn, self._host
        if turn != self._turn or not turn:
            self._turn = turn
            self._run.zero_globals()
        host.refresh()
        values, error = self._run.call(procedure, *parameters)
        self._note(error)
        if host.aborted:  # if the game were dropped, a losing script could avoid its losses
            host.aborted = False
            self._slip(procedure, "wants the game stopped, but UAbortGame does nothing here")
        return values

    def claim(self) -> Any:
        [t] = self._ask("assignment", 0)
        if self._host.TOwner(t) == 0 and self._lands[t] in self._view.unclaimed:
            return self._lands[t]
        self._slip("assignment", "names no free territory")
        return Pass()

    def place(self) -> Any:
        [t] = self._ask("placement", 0)
        if self._host.TIsMine(t):
            return Place(self._lands[t], 1)
        self._slip("placement", "names no territory of its own")
        return Pass()

    def attack(self) -> Attack | None:
        host, source = self._host, -1
        while source < 0:
            source, target = self._ask("attack", 0, 0)
        if not source:
            return None
        if not host.TIsMine(source):
            self._slip("attack", "starts from no territory of its own")
        elif host.TArmies(source) < 2:
            self._slip("attack", "starts from a territory with one army")
        elif host.TIsMine(target) or not host.TIsBordering(source, target):
            self._slip("attack", "aims at no enemy neighbour")
        elif not host.may_roll(source, target):
            self._slip("attack", "is outnumbered, which these rules forbid")
        else:
            return Attack(self._lands[source], self._lands[target], once=True)
        return None

    def occupy(self) -> int:
        battle, choices = self._view.battle, self._view.choices
        assert battle
        source, target = (self._lands.index(territory, 1) for territory in battle)
        armies = choices.start + max(self._ask("occupation", source, target, 0)[2], 0)
        if armies in choices:
            return armies
        self._slip("occupation", "leaves no army behind")
        return choices.start

    def fortify(self) -> Fortify | None:
        host, lands = self._host, self._lands
        if self._view.phase == "fortify":  # TurboRisk asks once a turn
            return None
        source, target, armies = self._ask("fortification", 0, 0, 0)
        if source <= 0 or self._view.rules.game.fortify == "none":
            return None
        if not host.TIsMine(source):
            self._slip("fortification", "starts from no territory of its own")
        elif not host.TIsMine(target) or lands[target] not in self._view.reach(lands[source]):
            self._slip("fortification", "aims at no territory of its own within reach")
        elif armies < 1:
            self._slip("fortification", "moves no army")
        elif armies >= lands[source].armies:
            self._slip("fortification", "leaves no army behind")
        else:
            return Fortify(lands[source], lands[target], armies)
        return None


def _set_to_trade(view: View) -> Sequence[Card] | None:
    """The one worth most. Of cards of one kind, those that picture the player's land go first."""
    mine = {territory.name for territory in view.mine}
    hand = sorted(view.hand, key=lambda card: card.territory not in mine)
    # Three of each kind make every set that a hand of any size can.
    cards = [card for kind in KINDS for card in [c for c in hand if c.kind == kind][:3]]

    def rank(three: Sequence[Card]) -> tuple[int, int, list[int]]:
        kinds = [KINDS.index(card.kind) for card in three]
        shape = kinds.count(_WILD), len(set(kinds) - {_WILD})
        return -view.set_value(three), _TRADE_ORDER.index(shape), kinds

    return min(filter(view.set_value, combinations(cards, 3)), key=rank, default=None)


@lru_cache(maxsize=1024)
def _translated(text: str, file_name: str, plain: bool) -> Program:
    return Program(text, file_name, plain=plain)


class ScriptBot(Bot):
    """`script_bot` makes the subclasses. They hold only text, so that they can be pickled."""

    file_name: ClassVar[str]
    _text: ClassVar[str]
    _plain: ClassVar[bool]

    @classmethod
    def _expect_map(cls, map: Map) -> None:
        expect_map(cls.file_name, map)
        # In a new process this takes a while, which must not count against the first decision.
        _translated(cls._text, cls.file_name, cls._plain)

    @cached_property
    def _seats(self) -> dict[View, ScriptSeat]:
        """One instance may be given several seats, or games, and each has buffers of its own."""
        return {}

    def _seat(self, view: View) -> ScriptSeat:
        if view not in self._seats:
            program = _translated(self._text, self.file_name, self._plain)
            self._seats[view] = ScriptSeat(program, self.file_name, view, not self._plain)
        return self._seats[view]

    def claim(self, view: View) -> Any:
        return self._seat(view).claim()

    def trade(self, view: View) -> Sequence[Card] | None:
        return _set_to_trade(view)

    def place(self, view: View) -> Any:
        return self._seat(view).place()

    def attack(self, view: View) -> Attack | None:
        return self._seat(view).attack()

    def occupy(self, view: View) -> int:
        return self._seat(view).occupy()

    def fortify(self, view: View) -> Fortify | None:
        return self._seat(view).fortify()


@lru_cache(maxsize=1024)
def script_bot(text: str, file_name: str, *, plain: bool = False) -> type[Bot]:
    """The class of a script. One that does not compile raises `InputError`.

    `plain` leaves out the translator's optimisations and the host's caching, for comparison.
    """
    _translated(text, file_name, plain)
    members = {"file_name": file_name, "_text": text, "_plain": plain}
    return type(file_name, (ScriptBot,), members | {"__doc__": "A TurboRisk script."})
