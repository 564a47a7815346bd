"""The files of saved games, positions and maps. A failed write loses nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from warroom.errors import InputError
from warroom.reading import FilePath, decode, quote


def full_path(path: FilePath) -> str:
    return os.path.realpath(os.path.expanduser(path))


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise InputError(
            f"The version must be a whole number such as 1, without quotes, not {quote(version)}."
        )
    if version > newest:
        raise InputError(
            f"It is version {quote(version)}, and this Warroom reads up to version {newest}. "
            "Upgrade Warroom."
        )


@contextmanager
def _saving(what: str, path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot save the {what} to {path!r}: {error.strerror}.") from None


def start_of(path: str) -> bytes:
    """Enough of the file at `path` to tell its kind. Nothing if there is none."""
    if not os.path.exists(path):
        return b""
    if not os.path.isfile(path):
        raise InputError(f"{path!r} is not a file. Pick another name.")
    try:
        with open(path, "rb") as file:
            return file.read(1_000_000)
    except OSError as error:
        raise InputError(f"{path!r} exists and cannot be read: {error.strerror}.") from None


def is_text_of_kind(start: bytes, is_kind: Callable[[str], bool]) -> bool:
    try:
        return is_kind(decode(start))
    except InputError:
        return False


def expect_room(path: str, kind: str, is_same_kind: Callable[[bytes], bool]) -> None:
    """Refuse a path where something of another kind would be lost."""
    if (start := start_of(path)) and not is_same_kind(start):
        raise InputError(f"{path!r} exists and is not a {kind}. Pick another name.")


def write_whole(path: str, text: str, what: str, is_same_kind: Callable[[str], bool]) -> None:
    """Put a whole file in place at once, over nothing but another of its kind."""
    draft = f"{path}.{os.getpid()}.part"
    with _saving(what, path):
        expect_room(path, f"saved {what}", lambda start: is_text_of_kind(start, is_same_kind))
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
