"""The bench, where bots' processes wait between games."""

import atexit
import gc
import os
from contextlib import suppress
from weakref import WeakSet

from warroom.bots.protocol.command import Command
from warroom.bots.protocol.process import BotProcess, retire

MOST_WAITING = 32
_COLLECT_EVERY = 8

# Each change to these is one atomic step. A lock would not do, since the collector may bring a
# process back at any moment.
_waiting: dict[BotProcess, object] = {}
_started: WeakSet[BotProcess] = WeakSet()


def edition_of(command: Command) -> object:
    """A value that changes with the command, the files that it names, and the environment."""
    changed = []
    for word in command.words:
        with suppress(OSError, ValueError):
            if os.path.isfile(path := os.path.join(command.folder, word)):
                changed.append(os.stat(path).st_mtime_ns)
    return command, changed, dict(os.environ)


def take(command: Command, edition: object) -> BotProcess:
    """A waiting process of that edition, or else a new one."""
    process = _take_waiting(edition)
    if process is None and len(_started) % _COLLECT_EVERY == _COLLECT_EVERY - 1:
        gc.collect()  # games that were left unfinished hold theirs until they are collected
        process = _take_waiting(edition)
    if process is None:
        _retire(list(_waiting)[:-MOST_WAITING])
        _started.add(process := BotProcess(command))
    return process


def _take_waiting(edition: object) -> BotProcess | None:
    for process, own in _waiting.copy().items():
        if own == edition and _waiting.pop(process, None):
            return process
    return None


def put_back(process: BotProcess, edition: object) -> None:
    _waiting[process] = edition


def _retire(processes: list[BotProcess]) -> None:
    retire([process for process in processes if _waiting.pop(process, None)])


def clear() -> None:
    """End the processes that are waiting."""
    _retire(list(_waiting))


def interrupt_all() -> None:
    """Pass Ctrl-C on to the threads that wait for an answer. Their bots do not forfeit."""
    for process in list(_started):
        process.interrupted = True


def _disown() -> None:
    _waiting.clear()
    _started.clear()


atexit.register(lambda: retire(list(_started)))
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
