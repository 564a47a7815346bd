"""Showing a script's own line in Python's tracebacks, such as the one that the hang limit takes."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, NoReturn

# It has one line, so that moving its first line moves all of it.
_CALL = (lambda work: work()).__code__.replace(co_name="the script")


def standing_at(file_name: str, line: int, work: Callable[[], Any]) -> Any:
    """Do the work under a frame that has this file and line."""
    return FunctionType(_CALL.replace(co_filename=file_name, co_firstlineno=line), {})(work)


def raise_again(error: BaseException) -> NoReturn:
    raise error
