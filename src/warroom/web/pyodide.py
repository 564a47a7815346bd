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
_WAY_OUT = f"Unpack Pyodide {VERSION} and name its folder with --pyodide."


def from_folder(folder: Path) -> dict[str, bytes]:
    """An unpacked npm package or release, or the folder that it was unpacked into."""
    inside = [folder / name for name in ("", "package", "pyodide", "node_modules/pyodide")]
    folder = next((place for place in inside if (place / FILES[0]).is_file()), folder)
    try:
        files = {name: (folder / name).read_bytes() for name in FILES}
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. {_WAY_OUT}") from None
    if json.dumps(VERSION).encode() not in files["pyodide.mjs"]:
        raise InputError(f"The Pyodide in {folder} is another version. {_WAY_OUT}")
    return files


def from_npm() -> dict[str, bytes]:
    """Through the user's own npm, which knows their registry and keeps a cache."""
    npm = shutil.which("npm")
    if npm is None:
        raise InputError(f"The site needs Pyodide, and there is no npm to fetch it. {_WAY_OUT}")
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", "--prefer-offline", "--loglevel=error", f"pyodide@{VERSION}"]
        ran = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        package = Path(scratch, f"pyodide-{VERSION}.tgz")
        if not package.is_file():
            reason = ran.stderr.strip().partition("\n")[0]
            raise InputError(f"npm could not fetch Pyodide ({reason}). {_WAY_OUT}")
        if hashlib.sha256(package.read_bytes()).hexdigest() != PACKAGE_SHA256:
            raise InputError(f"The Pyodide that npm fetched has the wrong checksum. {_WAY_OUT}")
        with tarfile.open(package) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in FILES}
            return {name: member.read() for name, member in members.items() if member}
