"""Reading a bot's file, and importing it with the files beside it."""

import builtins
import os
import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from itertools import count
from types import CodeType, ModuleType
from typing import Any

from warroom.reading import blaming, decode, read_bytes, read_text

_CODING_LINE = rb"(?:.*\n)?[ \t\f]*#.*?coding[:=]"
"""How a Python file declares its encoding, in its first or second line."""
MOST_BYTES = 20_000_000
MOST_SCRIPT_BYTES = 1_000_000
PACKAGE = "_warroom_folder_"
_numbers = count(1)


def is_script(path: str) -> bool:
    """Whether a bot's file is one of TurboRisk's Pascal scripts."""
    return path.lower().endswith(".trp")


def source_of(path: str) -> str:
    if is_script(path):
        return read_text(path, "bot file", MOST_SCRIPT_BYTES)
    data = read_bytes(path, "bot file", MOST_BYTES)
    with blaming(path):
        return decode(data, declared=bool(re.match(_CODING_LINE, data)))


def is_sibling(folder: str, name: str) -> bool:
    """Whether `import name` means something in the bot's folder. A standard module never does."""
    if name in sys.stdlib_module_names or name == "warroom":
        return False
    spec = PathFinder.find_spec(name, [folder])
    # As in Python itself, a folder with no __init__.py yields to an installed package.
    return spec is not None and bool(spec.origin or not (name in sys.modules or find_spec(name)))


class _BotPackage:
    """A bot's folder as a package of its own, so that two folders can each have a helper.py."""

    def __init__(self, path: str) -> None:
        self.name = f"{PACKAGE}{next(_numbers)}"
        self.sources: dict[str, str] = {}
        self.has = cache(lambda name: is_sibling(path, name))
        self.builtins = {**vars(builtins), "__import__": self._import}
        spec = ModuleSpec(self.name, None, is_package=True)
        spec.submodule_search_locations = [path]
        sys.modules[self.name] = module_from_spec(spec)
        sys.meta_path.insert(0, self)

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        inside = f"{self.name}.{top}"
        own_name = globals and f"{globals.get('__package__')} {globals.get('__name__')}"
        if level or not self.has(top) or own_name == f"{self.name} {inside}":
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{self.name}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[inside]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self.name}.") else None
        if spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def unchanged(self) -> bool:
        return all(os.path.isfile(p) and source_of(p) == text for p, text in self.sources.items())


class _Loader(SourceFileLoader):
    """Reads any encoding that an editor saves, and keeps no bytecode that could go stale."""

    def __init__(self, name: str, path: str, folder: _BotPackage) -> None:
        super().__init__(name, path)
        self.folder = folder

    def __reduce__(self) -> tuple[Any, ...]:
        """A module that is pickled whole takes its loader along, but not the folder."""
        return SourceFileLoader, (self.name, self.path)

    def get_code(self, fullname: str) -> CodeType:
        import linecache

        text = self.folder.sources[self.path] = source_of(self.path)
        lines = [f"{line}\n" for line in text.split("\n")]
        linecache.cache[self.path] = (len(text), None, lines, self.path)
        return compile(text, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.folder.builtins
        super().exec_module(module)


_imported: dict[str, tuple[_BotPackage, ModuleType]] = {}


def import_file(path: str) -> ModuleType:
    if path in _imported and _imported[path][0].unchanged():
        return _imported[path][1]
    invalidate_caches()
    folder = _BotPackage(os.path.dirname(os.path.realpath(path)))
    name = f"{folder.name}.{os.path.basename(path)[:-3].replace('.', '_')}"
    spec = spec_from_file_location(name, path, loader=_Loader(name, path, folder))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    _imported[path] = folder, module
    return module
