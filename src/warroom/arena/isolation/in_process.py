"""The watchdog for code that has to run in the caller's process, which cannot be killed.

That is `load_bot`, a class given to `play_game`, and a class that cannot be pickled. An exception
stops Python code, and a sleep in the main thread. Only a worker process can stop C code.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any

from warroom.arena.isolation import limit as limits
from warroom.bots.base import Bot
from warroom.bots.loading import BotSource, class_from, locate, still_loading
from warroom.game.faults import Disqualified
from warroom.reading import FilePath


@contextmanager
def interrupting(call: Callable[[], object], limit: float | None) -> Iterator[None]:
    """Inside the block, a call that passes the limit has `Disqualified` raised in it."""
    if limit is None or sys.platform == "emscripten":  # a browser has no threads
        yield
        return
    thread, tracer, reason = threading.current_thread(), sys.gettrace(), limits.too_slow(limit)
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
        with limits.watchdog(call, limit, stop):
            yield


def _raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
    """Raise `error` in a thread when it next runs Python."""
    import ctypes

    number = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(number, ctypes.py_object(error))


def _drop_pending_exception() -> None:
    """Replace it with one that is caught here.

    Simply taking it back leaves a flag set in Python 3.11, and any later debugger then hangs.
    """
    with suppress(InterruptedError):
        _raise_in(threading.current_thread(), InterruptedError)
        for _ in range(1000):
            pass


def _trace_lines(on_line: Callable[[], Any]) -> None:
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if not str(frame.f_globals.get("__name__")).startswith(("warroom.", "contextlib")):
            frame.f_trace = lambda _, event, __: on_line() if event == "line" else None
        frame = frame.f_back
    sys.settrace(lambda *_: None)


def load_in_time(source: BotSource, limit: float | None) -> type[Bot]:
    # A debugger may rightly sit at a breakpoint.
    if isinstance(source, type) or limit is None or sys.gettrace():
        return class_from(source)
    seconds, loading = limit + limits.LOADING_SECONDS, [source]
    try:
        with interrupting(lambda: loading[0] if loading else None, seconds):
            try:
                return class_from(source)
            finally:
                loading.clear()
    except Disqualified:
        raise still_loading(source[0], seconds) from None


def load_bot(spec: type[Bot] | FilePath) -> type[Bot]:
    """Return the class for a built-in name, `file.py`, `file.py:Class`, an entry point or a class.

    A Python file runs as trusted code, with your permissions, and runs again only once it or a
    file that it imports from its folder has changed. `file.trp` is a TurboRisk script, which is
    translated. A file that fails, exits or is still loading after 15 seconds raises `InputError`.
    """
    return load_in_time(locate(spec), limits.HANG_LIMIT)
