"""A script as a `Bot`."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, TypeVar

from warroom.bots.base import Bot
from warroom.bots.pascal.board import expect_map
from warroom.bots.pascal.program import Program
from warroom.bots.pascal.seat import ScriptSeat
from warroom.game.moves import Attack, Fortify, Pass, Place
from warroom.game.view import View
from warroom.maps.map import Card, Map

_Method = TypeVar("_Method", bound=Callable[..., Any])


def _by_coder(method: _Method) -> _Method:
    """Marks a decision that the referee takes straight from `_coder`, with no move object made."""
    vars(method)["_by_coder"] = method
    return method


@lru_cache(maxsize=1024)
def _compiled(text: str, file_name: str) -> Program:
    return Program(text, file_name)


class ScriptBot(Bot):
    """`script_bot` makes the subclasses. They hold only text, so that they can be pickled."""

    file_name: ClassVar[str]
    _text: ClassVar[str]
    _reads_history: ClassVar[bool]

    @classmethod
    def _expect_map(cls, map: Map) -> None:
        expect_map(cls.file_name, map)
        # In a new process this takes a while, which must not count against the first decision.
        _compiled(cls._text, cls.file_name)

    @cached_property
    def _seats(self) -> dict[View, ScriptSeat]:
        """One instance may be given several seats, or games, and each has buffers of its own."""
        return {}

    def _coder(self, view: View) -> ScriptSeat:
        if view not in self._seats:
            program = _compiled(self._text, self.file_name)
            self._seats[view] = ScriptSeat(program, self.file_name, view)
        return self._seats[view]

    @_by_coder
    def claim(self, view: View) -> Any:
        code = self._coder(view).claim()
        return Pass() if code[0] is Pass else view.territories[code[2]]

    @_by_coder
    def trade(self, view: View) -> Sequence[Card] | None:
        code = self._coder(view).trade()
        return None if code is None else [view._engine().board.card(card) for card in code[2:]]

    @_by_coder
    def place(self, view: View) -> Any:
        code = self._coder(view).place()
        return Pass() if code[0] is Pass else Place(view.territories[code[2]], 1)

    @_by_coder
    def attack(self, view: View) -> Attack | None:
        code, lands = self._coder(view).attack(), view.territories
        return None if code is None else Attack(lands[code[2]], lands[code[3]], once=True)

    @_by_coder
    def occupy(self, view: View) -> int:
        armies: int = self._coder(view).occupy()[2]
        return armies

    @_by_coder
    def fortify(self, view: View) -> Fortify | None:
        code, lands = self._coder(view).fortify(), view.territories
        return None if code is None else Fortify(lands[code[2]], lands[code[3]], code[4])


@lru_cache(maxsize=1024)
def script_bot(text: str, file_name: str) -> type[Bot]:
    """The class of a script. One that does not compile raises `InputError`."""
    _compiled(text, file_name)
    members: dict[str, Any] = {"file_name": file_name, "_text": text}
    members["_reads_history"] = any(name in text.lower() for name in ("hcount", "hget"))
    return type(file_name, (ScriptBot,), members | {"__doc__": "A TurboRisk script."})
