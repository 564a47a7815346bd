"""Writing saved games and positions, so that a failed write loses nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from warroom.errors import InputError
from warroom.reading import FilePath, decode


def full_path(path: FilePath) -> str:
    return os.path.realpath(os.path.expanduser(path))


@contextmanager
def _saving(what: str, path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot save the {what} to {path!r}: {error.strerror}.") from None


def write_whole(path: str, text: str, what: str, is_same_kind: Callable[[str], bool]) -> None:
    """Put a whole file in place at once, over nothing but another of its kind."""
    draft = f"{path}.{os.getpid()}.part"
    with _saving(what, path):
        if os.path.exists(path) and not os.path.isfile(path):
            raise InputError(f"{path!r} is not a file. Pick another name.")
        if os.path.isfile(path) and os.path.getsize(path):
            with open(path, "rb") as old:
                if not is_same_kind(decode(old.read(1_000_000))):
                    raise InputError(
                        f"{path!r} exists and is not a saved {what}. Pick another name."
                    )
        try:
            with open(draft, "w", encoding="ascii", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, path)
        finally:
            with suppress(OSError):
                os.remove(draft)


def add_line(path: str, line: str) -> None:
    with _saving("game", path), open(path, "a", encoding="ascii", newline="\n") as file:
        file.write(line)


def drop_line(path: str, line: str) -> None:
    with _saving("game", path):
        os.truncate(path, os.path.getsize(path) - len(line))
