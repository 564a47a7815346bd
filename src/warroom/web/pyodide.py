"""Finding the pinned Pyodide, for the static site."""

import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from warroom.errors import InputError

VERSION = "314.0.8"
PACKAGE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def _missing(why: str) -> InputError:
    way_out = f"Unpack Pyodide {VERSION} and give its folder."
    return InputError(f"{why} {way_out}", argument="pyodide_folder")


def from_folder(folder: Path) -> dict[str, bytes]:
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


def from_npm() -> dict[str, bytes]:
    """Through the user's own npm, which knows their registry and keeps a cache."""
    npm = shutil.which("npm")
    if npm is None:
        raise _missing("The site needs Pyodide, and there is no npm to fetch it.")
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", "--prefer-offline", "--loglevel=error", f"pyodide@{VERSION}"]
        ran = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        package = Path(scratch, f"pyodide-{VERSION}.tgz")
        if not package.is_file():
            reason = ran.stderr.strip().partition("\n")[0]
            raise _missing(f"npm could not fetch Pyodide ({reason}).")
        if hashlib.sha256(package.read_bytes()).hexdigest() != PACKAGE_SHA256:
            raise _missing("The Pyodide that npm fetched has the wrong checksum.")
        with tarfile.open(package) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in FILES}
            return {name: member.read() for name, member in members.items() if member}
