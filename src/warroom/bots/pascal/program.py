"""A script, compiled once and then run for any number of bots."""

from warroom.bots.pascal import signatures
from warroom.bots.pascal.generate.script import generate
from warroom.bots.pascal.host import Host
from warroom.bots.pascal.machine.run import Run
from warroom.bots.pascal.parse.declarations import heading_of, is_alike, parse
from warroom.bots.pascal.tree import CompileError, ParsedScript, Routine
from warroom.errors import InputError


class Program:
    """A script that does not compile raises `InputError`, with its file, line and cause.

    `plain` leaves out the short cuts that rest on what a piece of the script can do, to test them.
    """

    def __init__(self, text: str, file_name: str, plain: bool = False) -> None:
        self._file_name = file_name
        try:
            script = parse(text)
            procedures = {name: _procedure(script, name) for name in signatures.PROCEDURES}
            self.image = generate(script, list(procedures.values()), plain)
        except CompileError as error:
            raise InputError(f"{file_name}, line {error.line}: {error.cause}") from None
        except RecursionError:
            raise InputError(f"{file_name}, line 1: The script is nested too deeply.") from None
        self._lines = {name: routine.line for name, routine in procedures.items()}

    def line_of(self, procedure: str) -> int:
        return self._lines[procedure]

    def start(self, host: Host) -> Run:
        return Run(self.image, self._file_name, host)


def _procedure(script: ParsedScript, name: str) -> Routine:
    heading = signatures.PROCEDURES[name]
    for routine in script.routines:
        if routine.name.lower() == name:
            if not is_alike(routine, heading_of(heading)):
                raise CompileError(routine.line, f"It must be declared as procedure {heading}.")
            return routine
    raise CompileError(script.main.line, f"The script lacks procedure {heading}.")
