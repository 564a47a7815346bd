"""Printing answers and progress."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from warroom.errors import InputError
from warroom.pace import Progress
from warroom.show.report import Result
from warroom.show.terminal import as_text
from warroom.show.words import printable

STOPPED = 130
"""The exit status after Ctrl-C."""
_PLAIN = str.maketrans({"█": "#", "–": "-", "→": ">", **dict.fromkeys("▏▎▍▌▋▊▉")})
_SECONDS_BEFORE_BAR = 0.5


def one_format(json: bool, csv: bool) -> None:
    if json and csv:
        raise InputError("Give --json or --csv, not both.")


def check_output(json: bool = False, csv: bool = False, plot: str | None = None, **_: Any) -> None:
    """Refuse an output that cannot be made before a command does its work, not after."""
    one_format(json, csv)
    if plot is not None:
        from warroom.show.plots import check_plot

        check_plot(plot)


def write(text: str) -> None:
    """Print, in plain characters where the terminal has no others."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_PLAIN).encode(encoding, "backslashreplace").decode(encoding)
    try:
        print(text, flush=True)
    except OSError as error:  # Windows reports a closed pipe as EINVAL
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def _takes_colour() -> bool:
    if os.environ.get("NO_COLOR") or "FORCE_COLOR" in os.environ:
        return not os.environ.get("NO_COLOR")
    terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if terminal and sys.platform == "win32":  # its classic console prints the codes as text
        from rich.console import detect_legacy_windows

        return not detect_legacy_windows()
    return terminal


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(note), file=sys.stderr, flush=True)


def write_csv(text: str, caveats: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows would redirect it in a code page
        sys.stdout.reconfigure(encoding="utf-8")
    warn(caveats)  # CSV has no place for caveats
    write(text.removesuffix("\n"))


def show(result: Result, json: bool = False, csv: bool = False) -> None:
    if json:
        from json import dumps

        write(dumps(result.to_dict(), allow_nan=False))
    elif csv:
        table: Any = result
        write_csv(table.to_csv(), result.caveats)
    else:
        write(as_text(result._shown(), colour=_takes_colour()))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal and the work turns out to be long."""
    started = time.monotonic()
    bar: Any = None

    def update(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - started > _SECONDS_BEFORE_BAR and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
            bar.add_task(label, total=total)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        yield update
