from typing import Annotated

import warroom
from warroom.cli.output import write
from warroom.cli.parser import Argument, Option
from warroom.show.words import printable


def command(
    folder: Annotated[str, Argument("Where to write it.", "DIR")],
    pyodide: Annotated[
        str | None,
        Option(
            "Copy Pyodide from this folder, instead of using npm.",
            "FOLDER",
            argument="pyodide_folder",
        ),
    ] = None,
) -> None:
    """The calculator as static files that work offline."""
    files = warroom.write_site(folder, pyodide_folder=pyodide)
    size = sum(path.stat().st_size for path in files) / 1e6
    write(printable(f"Wrote {len(files)} files ({size:.1f} MB) to {folder}, for any static host."))
    write(printable(f"To try it: python -m http.server --bind 127.0.0.1 --directory {folder}"))
