"""What the site needs from elsewhere. Each is pinned, checked and kept in a cache."""

import asyncio
import hashlib
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from warroom.errors import InputError

VERSION = "314.0.8"
"""Pyodide's."""
PACKAGE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
PYTHON = "python-3.14.2-h32b2ec7_102_cp314"
"""conda-forge's package of the Python that is in Pyodide, whose C headers the compiler needs."""
PYTHON_SHA256 = "1ef5ff792c067d41fb359840fe61cd0c6d51b64cc619570d4d3057b9434bc7a0"
_NODE = "nodejs=22"


def cache_folder() -> Path:
    folder = Path(os.environ.get("WARROOM_CACHE") or user_cache_path("warroom", False))
    folder = folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _missing(why: str) -> InputError:
    way_out = f"Unpack Pyodide {VERSION} and give its folder."
    return InputError(f"{why} {way_out}", argument="pyodide_folder")


def pyodide_in(folder: Path) -> dict[str, bytes]:
    """An unpacked npm package or release, or the folder that it was unpacked into."""
    inside = [folder / name for name in ("", "package", "pyodide", "node_modules/pyodide")]
    folder = next((place for place in inside if (place / FILES[0]).is_file()), folder)
    try:
        files = {name: (folder / name).read_bytes() for name in FILES}
    except OSError as error:
        raise _missing(f"Cannot read {error.filename}: {error.strerror}.") from None
    if json.dumps(VERSION).encode() not in files["pyodide.mjs"]:
        raise _missing(f"The Pyodide in {folder} is another version.")
    return files


def _is_pinned(package: Path, sha256: str) -> bool:
    return package.is_file() and hashlib.sha256(package.read_bytes()).hexdigest() == sha256


def _fetch(what: str, download: Callable[[], Coroutine[None, None, object]]) -> None:
    """In a thread, since a notebook's own thread has a loop running already."""
    try:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, download()).result()
    except Exception as error:  # rattler's errors have no base class of their own
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot fetch {what} from conda-forge ({reason}).") from None


def _path_with_npm(scratch: Path) -> str:
    """The user's own npm knows their registry. If there is none, the extra fetches one."""
    path = os.environ.get("PATH", "")
    if shutil.which("npm"):
        return path
    if not find_spec("rattler"):
        raise _missing("The site needs Pyodide, and there is no npm to fetch it.")
    import rattler

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [_NODE], virtual_packages=machine)
        await rattler.install(records, scratch / "node", show_progress=False)

    _fetch("npm", install)
    return os.pathsep.join([str(scratch / "node" / "bin"), str(scratch / "node"), path])


def _pack(package: Path) -> None:
    with tempfile.TemporaryDirectory(dir=package.parent) as scratch:
        path = _path_with_npm(Path(scratch))
        npm = str(shutil.which("npm", path=path))
        ran = subprocess.run(
            [npm, "pack", "--prefer-offline", "--loglevel=error", f"pyodide@{VERSION}"],
            cwd=scratch,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
            check=False,
        )
        if not (fetched := Path(scratch, package.name)).is_file():
            reason = ran.stderr.strip().partition("\n")[0]
            raise _missing(f"npm could not fetch Pyodide ({reason}).")
        if not _is_pinned(fetched, PACKAGE_SHA256):
            raise _missing("The Pyodide that npm fetched has the wrong checksum.")
        fetched.replace(package)


def pyodide() -> dict[str, bytes]:
    package = cache_folder() / f"pyodide-{VERSION}.tgz"
    if not _is_pinned(package, PACKAGE_SHA256):
        _pack(package)
    with tarfile.open(package) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in FILES}
        return {name: member.read() for name, member in members.items() if member}


def python_headers(scratch: Path) -> Path:
    """Unpack them under `scratch`, and return their folder."""
    from rattler import Channel, Client, package_streaming

    package = cache_folder() / f"{PYTHON}.conda"
    if not _is_pinned(package, PYTHON_SHA256):
        url = f"{Channel('conda-forge').base_url}linux-64/{package.name}"
        _fetch(package.name, lambda: package_streaming.download_to_path(Client(), url, package))
        if not _is_pinned(package, PYTHON_SHA256):
            raise InputError(f"The {package.name} that was fetched has the wrong checksum.")
    package_streaming.extract(package, scratch / "python")
    return scratch / "python" / "include" / "python3.14"
