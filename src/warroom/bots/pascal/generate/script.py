"""A whole script's image."""

from warroom.bots.pascal.generate.assembler import Label
from warroom.bots.pascal.generate.effects import Effects
from warroom.bots.pascal.generate.places import register
from warroom.bots.pascal.generate.statements import Statements
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine import opcodes as op
from warroom.bots.pascal.machine.image import Image
from warroom.bots.pascal.tree import Expression, ParsedScript, Routine, Variable


def generate(script: ParsedScript, procedures: list[Routine], plain: bool) -> Image:
    """`procedures` are those that the host calls. Raises `CompileError`."""
    routines = [*script.routines, script.main]
    writer = Statements(Effects(routines, plain))
    for variable in script.globals:
        writer.declare(variable)
    globals = range(layout.FIRST_FREE, writer.size)
    for routine in routines:
        writer.lay_out(routine)
    frames = [[writer.frames[routine].cells, writer.routine(routine)] for routine in routines]
    writer.forget_free_cells()
    entries = [_entry(writer, routine) for routine in (*procedures, script.main)]
    constants = list(writer.constants.values())
    code, lines = writer.assembled()
    return Image(code, lines, writer.size, constants, globals, writer.applications, frames, entries)


def _entry(writer: Statements, routine: Routine) -> int:
    """Code that calls the routine with the host's arguments, and stops."""
    writer.line, start, arguments = routine.line, writer.mark(Label()), []
    for address, parameter in enumerate(routine.parameters, layout.ANSWERS):
        writer.variables[variable := Variable(parameter.type)] = register(address)
        arguments.append(Expression("variable", variable.type, routine.line, value=variable))
    writer.call(Expression("call", routine.type, routine.line, *arguments, value=routine), None)
    writer.emit(op.STOP)
    return start.at
