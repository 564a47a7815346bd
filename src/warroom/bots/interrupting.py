"""Stopping a bot that hangs in the caller's own process, which cannot be killed.

Three things run there: a file that `load_bot` loads, a class given to `play_game`, and a class that
cannot be pickled. An exception stops Python code, and a sleep in the main thread. Only the worker
processes of `warroom.arena.isolation` can stop C code.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any

from warroom.bots.hang_limit import too_slow, watchdog
from warroom.game.faults import Disqualified


@contextmanager
def interrupting(call: Callable[[], object], limit: float | None) -> Iterator[None]:
    """Inside the block, a call that passes the limit has `Disqualified` raised in it."""
    if limit is None or sys.platform == "emscripten":  # a browser has no threads
        yield
        return
    thread, tracer, reason = threading.current_thread(), sys.gettrace(), too_slow(limit)
    by_signal = hasattr(signal, "pthread_kill") and thread is threading.main_thread()
    late: list[object] = []

    class Late(Disqualified):
        # Another thread can raise only a class, so the constructor does the work.
        def __init__(self) -> None:
            super().__init__(reason)
            # A bot that caught the first one is stopped again inside its `except` block.
            if late.count(call()) > 1:
                _trace_lines(raise_if_late)

    def raise_if_late(*_: object) -> None:
        if late and late[-1] is not None and call() == late[-1]:
            raise Late

    def stop() -> None:
        late[:] = [*late[-1:], call()]
        if by_signal:
            signal.pthread_kill(thread.ident or 0, signal.SIGUSR2)
        elif late[-1] is not None:
            _raise_in(thread, Late)

    def clean_up() -> None:
        if late:
            _drop_pending_exception()
            sys.settrace(tracer)

    with ExitStack() as stack:
        if by_signal:
            before = signal.signal(signal.SIGUSR2, raise_if_late)
            stack.callback(signal.signal, signal.SIGUSR2, before or signal.SIG_DFL)
        stack.callback(clean_up)
        with watchdog(call, limit, stop):
            yield


def _raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
    """Raise `error` in a thread when it next runs Python."""
    import ctypes

    number = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(number, ctypes.py_object(error))


def _drop_pending_exception() -> None:
    """Replace an exception that has not arrived yet with one that is caught here.

    Simply taking it back leaves a flag set in Python 3.11, and any later debugger then hangs.
    """
    with suppress(InterruptedError):
        _raise_in(threading.current_thread(), InterruptedError)
        for _ in range(1000):  # the exception arrives only while Python code is running
            pass


def _trace_lines(on_line: Callable[[], Any]) -> None:
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if not str(frame.f_globals.get("__name__")).startswith(("warroom.", "contextlib")):
            frame.f_trace = lambda _, event, __: on_line() if event == "line" else None
        frame = frame.f_back
    sys.settrace(lambda *_: None)
