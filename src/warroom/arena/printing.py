"""Keeping what bots print out of a command's answer."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress


@contextmanager
def bots_print_to_stderr() -> Iterator[None]:
    """For bots in this process. It also catches C code and the programs that they start."""
    with ExitStack() as stack:
        sys.stdout.flush()
        with suppress(OSError):
            kept = os.dup(1)
            stack.callback(os.close, kept)
            stack.callback(os.dup2, kept, 1)
            os.dup2(2, 1)
        stack.callback(sys.stdout.flush)
        with redirect_stdout(sys.stderr):
            yield
