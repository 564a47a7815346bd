"""All of Warroom's pages as static files that work offline."""

import ast
import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from warroom.errors import InputError
from warroom.pace import Progress
from warroom.reading import FilePath
from warroom.web.pages import STATIC, calculator_page, play_page
from warroom.web.routes import ROUTES
from warroom.web.site import compiling, downloads

_PACKAGE = STATIC.parents[1]
_CALCULATOR, _GAME = "warroom.zip", "game.zip"
_FOR_THE_CALCULATOR = (
    *("*.py", "show/**/*.py", "rules/**/*.py", "dice/**/*.py", "odds/**/*.py"),
    *(
        f"web/{name}.py"
        for name in [
            "__init__",
            "api",
            "calculator",
            "further",
            "missiles",
            "refusal",
            "request",
            "respond",
            "routes",
        ]
    ),
)
_GAME_ROUTES = {route.function.split(":")[0] for name, route in ROUTES.items() if "play/" in name}
_FOR_THE_GAME = (
    *(f"{part}/**/*.py" for part in ("maps", "game", "formats", "plan", "evaluate", "search")),
    *(f"{part}/**/*.py" for part in ("bots", "judge", "match", "screens")),
    *("arena/balance/*.py", *(f"arena/{name}.py" for name in ("__init__", "intervals", "lengths"))),
    "maps/*.json",
    *(
        "evaluate/*.json",
        *(
            f"web/{name}.py"
            for name in sorted({"browser_pictures", "kept", "store", *_GAME_ROUTES})
        ),
    ),
)
_LEFT_OUT = ("show/picture/*", "maps/plotting/*", "game/picture.py", "arena/balance/running.py")
"""The site draws no plots and starts no processes."""
_LIBRARIES = ("chardet", "defusedxml")
_AT_THE_TOP = ("worker.js", "service-worker.js", "manifest.webmanifest")
_NOTICE = f"""\
These files are Pyodide {downloads.VERSION}, unchanged, under the Mozilla Public License 2.0.
They include CPython, under the Python Software Foundation License.
Source and licences: https://github.com/pyodide/pyodide
"""


class Site(tuple[Path, ...]):
    """The files of a site. Its `build` is `compiled` or `interpreted`."""

    build: str


def _own(patterns: Iterable[str]) -> dict[str, bytes]:
    paths = [path for pattern in patterns for path in _PACKAGE.glob(pattern)]
    paths = [path for path in paths if not any(map(path.match, _LEFT_OUT))]
    return {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _libraries() -> Iterator[tuple[str, bytes]]:
    """Those that read users' files, as they are installed here, with their licences."""
    for library in _LIBRARIES:
        for path in distribution(library).files or ():
            if path.suffix in (".py", ".bin") or path.name.startswith("LICENSE"):
                yield path.as_posix(), path.read_binary()


def _imports(source: bytes) -> Iterator[str]:
    for line in ast.parse(source).body:
        if isinstance(line, ast.Import):
            yield from (alias.name for alias in line.names)
        elif isinstance(line, ast.ImportFrom) and line.module and not line.level:
            yield line.module


def _zipped(own: dict[str, bytes], compiled: dict[str, bytes], more: dict[str, bytes]) -> bytes:
    """Our modules, compiled where they can be, as `boot.prepare` takes them. It has no dates."""
    sources = {name: source for name, source in own.items() if name.endswith(".py")}
    imported = {module for source in sources.values() for module in _imports(source)}
    files, archive = own | more, io.BytesIO()
    for name in sources:
        if (module := name.removesuffix("py") + "so") in compiled:
            files[module] = compiled[module]
            del files[name]
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.comment = " ".join(sorted(imported)).encode()
        for name in sorted(files):
            zipped.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _files(runtime: dict[str, bytes], compiled: dict[str, bytes]) -> dict[str, bytes]:
    # Not every host knows that .mjs is JavaScript, so the two modules are stored as .js.
    files = {f"pyodide/{name.replace('.mjs', '.js')}": data for name, data in runtime.items()}
    files["pyodide/NOTICE.txt"] = _NOTICE.encode()
    for path in sorted(STATIC.rglob("*.*")):
        if path.suffix not in (".ts", ".html"):
            inside = path.relative_to(STATIC.parent).as_posix()
            files[path.name if path.name in _AT_THE_TOP else inside] = path.read_bytes()
    first = {"warroom_boot.py": Path(__file__).with_name("boot.py").read_bytes()}
    first |= {name: data for name, data in compiled.items() if name.count("/") == 1}
    files[_CALCULATOR] = _zipped(_own(_FOR_THE_CALCULATOR), compiled, first)
    files[_GAME] = _zipped(_own(_FOR_THE_GAME), compiled, dict(_libraries()))
    files["index.html"] = calculator_page(offline=True).encode()
    files["play/index.html"] = play_page(offline=True).encode()
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    worker = files.pop("service-worker.js").decode().replace('["{{files}}"]', json.dumps([*files]))
    files["worker.js"] = files["worker.js"].replace(b"{{version}}", version.encode())
    # It is written last, so that no browser takes a half-written site for the new version.
    return files | {"service-worker.js": worker.replace("{{version}}", version).encode()}


def _is_ours(archive: Path) -> bool:
    """A download of Warroom's repository may have the same name, but not this layout."""
    if not zipfile.is_zipfile(archive):
        return False
    with zipfile.ZipFile(archive) as zipped:
        return "warroom/web/respond.py" in zipped.namelist()


def _expect_room(root: Path, paths: Iterable[Path]) -> None:
    taken = [path for path in paths if path.exists()]
    if taken and not _is_ours(root / _CALCULATOR):
        raise InputError(f"{taken[0]} is there already, and is not Warroom's. Use a new folder.")


def write_site(
    folder: FilePath, *, pyodide_folder: FilePath | None = None, progress: Progress | None = None
) -> Site:
    """Write the calculator, the real board and the game for any static host.

    It returns a tuple of the files written, whose `build` is `compiled` if the extra `site` is
    installed, and otherwise `interpreted`. Pyodide is copied from `pyodide_folder`, or else
    fetched with npm. `progress` is told how many modules are compiled, and of how many. An earlier
    site in `folder` is replaced; other files are never overwritten.
    """
    root = Path(folder).expanduser()
    try:
        _expect_room(root, [root / "index.html"])  # the usual clash, before the long work
        runtime = (
            downloads.pyodide_in(Path(pyodide_folder).expanduser())
            if pyodide_folder
            else downloads.pyodide()
        )
        compiled = {}
        if compiling.can_compile():
            compiled = compiling.compiled_modules(progress or (lambda done, total: None))
        files = {root / name: data for name, data in _files(runtime, compiled).items()}
        _expect_room(root, files)
        for path in sorted(files, key=lambda path: path.name != _CALCULATOR):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[path])
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    site = Site(files)
    site.build = "compiled" if compiled else "interpreted"
    return site
