"""A map's own files: those beside it on a disk or in a zip, or those that a page has sent.

A map asks for a file only by its bare name, so it can reach nothing else.
"""

import io
import os
import stat
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from warroom.errors import InputError, LimitError
from warroom.reading import quote, read_bytes

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MOST_ZIP_BYTES = 50_000_000
MOST_FILES = 1_000

_MAP_ENDINGS = ((".map", ".luxb"), (".json",), (".xml", ".trm", ".txt"))
"""From the likeliest to be the map. Beside a `.map` file, a `.txt` file is only its notes."""


def base(path: str) -> str:
    return path.strip('"').replace("\\", "/").rpartition("/")[2]


def stem(path: str) -> str:
    return os.path.splitext(base(path))[0]


def _key(name: str) -> str:
    """Most maps come from Windows, which ignores case, and macOS stores accents apart."""
    return unicodedata.normalize("NFC", name).casefold()


def _maps_among(names: Iterable[str]) -> list[str]:
    names = sorted(names)
    kinds = ([name for name in names if name.lower().endswith(ends)] for ends in _MAP_ENDINGS)
    return next(filter(None, kinds), [])


@dataclass(frozen=True)
class Folder:
    names: list[str]
    opened: Callable[[str, int], bytes]
    """A file's bytes. Of a file that is longer than the number given, more than that will do."""
    lacks: str
    """What is said of a file that is not here."""
    is_chosen: bool = True
    """Whether someone put these files together for the map, as nobody did with a disk's folder."""

    @property
    def is_one_maps(self) -> bool:
        """Whether there is no other map to which a file could belong."""
        return len(_maps_among(self.names)) < 2

    def find(self, path: str) -> str | None:
        """The file of that name, in any case, whatever folders the path names."""
        name = base(path)
        alike = [other for other in self.names if _key(other) == _key(name)]
        return name if name in alike else min(alike, default=None)

    def read(self, name: str, most_bytes: int) -> bytes:
        if len(data := self.opened(name, most_bytes)) > most_bytes:
            raise LimitError(f"It is past the limit of {most_bytes:,} bytes.")
        return data


def beside(path: str) -> Folder:
    """The folder that a map's file is in."""
    path = os.path.expanduser(path)
    folder = os.path.realpath(os.path.dirname(path))
    # If the map is itself a link, its files may be links to the same place.
    own = folder, os.path.dirname(os.path.realpath(path))
    names = []
    with suppress(OSError), os.scandir(folder) as entries:
        names = sorted(entry.name for entry in entries if os.path.isfile(entry))

    def opened(name: str, most_bytes: int) -> bytes:
        target = os.path.realpath(os.path.join(folder, name))
        if os.path.dirname(target) not in own:
            raise InputError("It is a link that leads out of the map's folder.")
        return read_bytes(target, "file", most_bytes)

    return Folder(names, opened, "is not beside the map", is_chosen=False)


def sent(files: Mapping[str, bytes]) -> Folder:
    return Folder(sorted(files), lambda name, _: files[name], "was not given")


def the_map(names: Iterable[str], where: str, preferred: str = "") -> str:
    """The one map among some files. Of several, one with the `preferred` stem is taken."""
    maps = _maps_among(names)
    maps = [name for name in maps if _key(stem(name)) == _key(preferred)] or maps
    if not maps:
        raise InputError(f"There is no map {where}. Its name would end in .map, .luxb or .json.")
    if len(maps) > 1:
        raise InputError(
            f"There are {len(maps):,} maps {where}, such as {quote(maps[0])} and "
            f"{quote(maps[1])}. Give just one, with its own files."
        )
    return maps[0]


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def _is_plain(member: "ZipInfo") -> bool:
    """Folders, links and the hidden files that macOS adds do not count."""
    name = base(member.filename)
    return name[:1] not in ("", ".") and not stat.S_ISLNK(member.external_attr >> 16)


def _unpacked(archive: "ZipFile", member: "ZipInfo", most_bytes: int) -> bytes:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    # Python unpacks the other methods with no bound on the size.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
        raise InputError("It has a password or a rare compression. Unpack the zip first.")
    try:
        with archive.open(member) as file:
            return file.read(most_bytes + 1)
    except Exception:  # zipfile and zlib raise errors of many kinds
        raise InputError("It is damaged in the zip.") from None


def unzipped(data: bytes, name: str) -> tuple[str, Folder]:
    """The name of the map in a zip, and the folder that it has there. Nothing is written out."""
    from zipfile import ZipFile

    if data.count(b"PK\1\2") > MOST_FILES:  # each file's entry in the list begins so
        raise LimitError(f"The zip {quote(base(name))} is past the limit of {MOST_FILES:,} files.")
    try:
        archive = ZipFile(io.BytesIO(data))
    except Exception:
        raise InputError(f"The zip {quote(base(name))} is damaged. Get it again.") from None
    members = {own.filename.replace("\\", "/"): own for own in archive.infolist() if _is_plain(own)}
    path = the_map(members, f"in {quote(base(name))}", stem(name))
    inside = path.rpartition("/")[0]
    files = {base(own): members[own] for own in members if own.rpartition("/")[0] == inside}
    return base(path), Folder(
        sorted(files),
        lambda name, most_bytes: _unpacked(archive, files[name], most_bytes),
        "is not beside the map in the zip",
    )
