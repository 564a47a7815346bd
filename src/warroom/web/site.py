"""The calculator as static files that work offline."""

import hashlib
import io
import json
import zipfile
from pathlib import Path

import warroom
from warroom.errors import InputError
from warroom.reading import FilePath
from warroom.web import pyodide
from warroom.web.pages import STATIC, calculator_page

_CODE = "warroom.zip"
_MODULES = ("*.py", "show/*.py", "rules/*.py", "dice/*.py", "odds/*.py", "web/*.py")
_PAGE_FILES = ("*.js", "*.css", "*.svg", "calculator/*.js", "calculator/*.css", "offline/*.png")
_NOTICE = f"""\
These files are Pyodide {pyodide.VERSION}, unchanged, under the Mozilla Public License 2.0.
They include CPython, under the Python Software Foundation License.
Source and licences: https://github.com/pyodide/pyodide
"""


def _code() -> bytes:
    """Warroom's own source, the same bytes every time."""
    package, archive = Path(warroom.__file__).parent, io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for path in sorted(path for pattern in _MODULES for path in package.glob(pattern)):
            entry = zipfile.ZipInfo(path.relative_to(package.parent).as_posix())
            zipped.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _files(runtime: dict[str, bytes]) -> dict[str, bytes]:
    # Not every host knows that .mjs is JavaScript, so the two modules are stored as .js.
    files = {f"pyodide/{name.replace('.mjs', '.js')}": data for name, data in runtime.items()}
    files["pyodide/NOTICE.txt"] = _NOTICE.encode()
    for pattern in _PAGE_FILES:
        for path in sorted(STATIC.glob(pattern)):
            files[f"static/{path.relative_to(STATIC).as_posix()}"] = path.read_bytes()
    for name in ("worker.js", "manifest.webmanifest"):
        files[name] = (STATIC / "offline" / name).read_bytes()
    files[_CODE] = _code()
    files["index.html"] = calculator_page(offline=True).encode()
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    worker = (STATIC / "offline" / "service-worker.js").read_text("utf-8")
    worker = worker.replace('["{{files}}"]', json.dumps(["./", *files]))
    return files | {"service-worker.js": worker.replace("{{version}}", version).encode()}


def write_site(folder: FilePath, *, pyodide_folder: FilePath | None = None) -> tuple[Path, ...]:
    """Write the calculator for any static host, and return the files written.

    Pyodide is copied from `pyodide_folder`, or else fetched with npm. An earlier site in
    `folder` is replaced; other files are never overwritten.
    """
    root = Path(folder).expanduser()
    runtime = pyodide.from_folder(Path(pyodide_folder)) if pyodide_folder else pyodide.from_npm()
    files = {root / name: data for name, data in _files(runtime).items()}
    try:
        taken = [path for path in files if path.exists()]
        if taken and not (root / _CODE).exists():
            raise InputError(
                f"{taken[0]} is there already, and is not Warroom's. Use a new folder."
            )
        for path in sorted(files, key=lambda path: path.name != _CODE):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[path])
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return tuple(files)
