"""The first Python that the site's worker runs, which imports the others from memory.

Starting Python and compiling the sources take most of a first visit. The worker does both once,
with `prepare`, and keeps a snapshot of Python's memory for later visits. A snapshot can hold no
files and no compiled modules, so those wait until `resume`.
"""

import os
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec, SourcelessFileLoader
from importlib.util import spec_from_file_location
from types import CodeType
from zipfile import ZipFile

_code: dict[str, CodeType] = {}
_files: dict[str, bytes] = {}


def _write(path: str) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(_files[path])


class _FromMemory(SourcelessFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return _code[self.path]


class _Folder:
    """Finds the modules in one folder of the archives."""

    resumed = False

    def __init__(self, path: str) -> None:
        if not path.startswith("/site"):
            raise ImportError(path)
        self.path = path

    def iter_modules(self, prefix: str = "") -> Iterator[tuple[str, bool]]:
        """For `pkgutil`, by which the built-in bots are listed."""
        for folder, name in map(os.path.split, _code):
            if folder == self.path and name != "__init__.py":
                yield prefix + name.removesuffix(".py"), False

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        stem = f"{self.path}/{name.rpartition('.')[2]}"
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            if path in _code:
                return spec_from_file_location(name, path, loader=_FromMemory(name, path))
        if (path := f"{stem}.so") not in _files:
            return None
        if not self.resumed:
            raise ImportError(f"{name} is compiled, and must wait for the snapshot.")
        _write(path)
        return spec_from_file_location(name, path, loader=ExtensionFileLoader(name, path))


def prepare(*archives: str) -> None:
    """Import all that needs no compiled module. An archive's comment names those to try."""
    wanted = []
    for source in archives:
        with ZipFile(source) as archive:
            wanted += archive.comment.decode().split()
            for name in archive.namelist():
                path, data = f"/site/{name}", archive.read(name)
                if name.endswith(".py"):
                    _code[path] = compile(data, path, "exec", dont_inherit=True)
                else:
                    _files[path] = data
    sys.path_hooks.insert(0, _Folder)
    sys.path.insert(0, "/site")
    for module in wanted:
        with suppress(ImportError):
            import_module(module)


def resume() -> None:
    _Folder.resumed = True
    for path in _files:
        if path.endswith((".json", ".bin")):
            _write(path)
    random.seed()  # otherwise every visit would draw the same numbers
