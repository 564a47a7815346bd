"""A script, translated to Python once and then run for any number of bots."""

import ast
import warnings
from collections.abc import Callable
from functools import lru_cache
from traceback import walk_tb
from types import CodeType
from typing import Any, NamedTuple

from warroom.bots.pascal import runtime, signatures
from warroom.bots.pascal.parse.declarations import heading_of, is_alike, parse
from warroom.bots.pascal.translate.statements import Translator
from warroom.bots.pascal.tree import CompileError, ParsedScript, Routine
from warroom.errors import InputError


class RunTimeError(NamedTuple):
    """What ended a call into a script early."""

    line: int
    cause: str


class Program:
    """A script that does not compile raises `InputError`, with its file, line and cause.

    `plain` translates without short cuts, to measure them and to test them against.
    """

    def __init__(self, text: str, file_name: str, plain: bool = False) -> None:
        try:
            script = parse(text)
            self.procedures = {name: _procedure(script, name) for name in signatures.PROCEDURES}
            translation = Translator(script, plain)
            self.code = _compiled(translation.lines, file_name)
        except CompileError as error:
            raise InputError(f"{file_name}, line {error.line}: {error.cause}") from None
        except RecursionError:
            raise InputError(f"{file_name}, line 1: The script is nested too deeply.") from None
        self.constants, self.remembered = translation.constants, translation.remembered

    def line_of(self, procedure: str) -> int:
        return self.procedures[procedure].line

    def start(self, host: Any) -> "Run":
        return Run(self, host)


def _procedure(script: ParsedScript, name: str) -> Routine:
    heading = signatures.PROCEDURES[name]
    for routine in script.routines:
        if routine.name.lower() == name:
            if not is_alike(routine, heading_of(heading)):
                raise CompileError(routine.line, f"It must be declared as procedure {heading}.")
            return routine
    raise CompileError(script.main.line, f"The script lacks procedure {heading}.")


def _compiled(lines: list[tuple[str, int]], file_name: str) -> CodeType:
    """The code takes the script's own line numbers, so that any traceback gives those."""
    line = 1
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse("\n".join(text for text, _ in lines))
            nodes: Any = ast.walk(module)
            for node in nodes:
                if hasattr(node, "lineno"):
                    node.lineno = node.end_lineno = lines[node.lineno - 1][1]
                    node.col_offset = node.end_col_offset = 0
            lines = []
            return compile(module, file_name, "exec", dont_inherit=True)
    except SyntaxError as error:
        line = error.lineno or 1
        line = lines[line - 1][1] if lines else line
    except MemoryError:  # how Python's parser says that its stack is full
        pass
    raise CompileError(line, "Loops, conditions or brackets are nested too deeply here.")


class Run:
    """One bot's copy of a script's variables. The code can name only what is put here."""

    def __init__(self, program: Program, host: Any) -> None:
        self._procedures = program.procedures
        self._memory = memory = runtime.Memory()
        names: dict[str, Any] = {"__builtins__": {}, **runtime.FUNCTIONS, **program.constants}
        names |= {name: getattr(host, name) for name in signatures.HOST_NAMES}
        for count, item in signatures.LISTS.items():
            names[f"each_{item}"] = runtime.Listing(names[count], names[item])
        names["me"] = host.PMe()
        self._remembered = program.remembered
        names |= memory.functions()
        self._names = names["GLOBALS"] = names
        exec(program.code, names)
        names |= {code: lru_cache(maxsize=512)(names[code]) for code in self._remembered}
        self.zero_globals()

    def zero_globals(self) -> None:
        self._memory.allocated = 0
        self._names["zero_globals"]()

    def main(self) -> RunTimeError | None:
        return self._attempt(self._names["main"], [])

    def call(self, procedure: str, *values: int) -> tuple[list[int], RunTimeError | None]:
        """The parameters' values once the call has ended, and what ended it early, if anything."""
        routine, answer = self._procedures[procedure], list(values)
        arguments: list[Any] = []
        for place in reversed(range(len(values))):
            by_reference = routine.parameters[place].is_var_parameter
            arguments += (answer, place) if by_reference else (values[place],)
        return answer, self._attempt(self._names[routine.code], arguments)

    def _attempt(self, routine: Callable[..., object], arguments: list[Any]) -> RunTimeError | None:
        for code in self._remembered:  # the board has changed
            self._names[code].cache_clear()
        try:
            routine(*arguments)
        except runtime.FAILURES as error:
            frames = walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_globals is self._names]
            return RunTimeError(lines[-1] if lines else 1, runtime.cause_of(error))
        return None
