from json import dumps
from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import progress_bar, write
from warroom.cli.parser import Argument, Option
from warroom.show.words import printable

_INTERPRETED = (
    "It is interpreted, so marshal is many times slower, plans search less, and the calculator "
    'has a limit 30 times lower. For a compiled site: pip install "warroom[site]"'
)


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
    json: options.Json = False,
) -> None:
    """The calculator, the real board and the game, as static files that work offline."""
    with progress_bar("Compiling for the browser") as progress:
        site = warroom.write_site(folder, pyodide_folder=pyodide, progress=progress)
    size = sum(path.stat().st_size for path in site)
    if json:
        write(dumps({"build": site.build, "folder": folder, "files": len(site), "bytes": size}))
        return
    write(printable(f"Wrote {len(site)} files ({size / 1e6:.1f} MB) to {folder}, for any host."))
    write("It is compiled." if site.build == "compiled" else _INTERPRETED)
    write(printable(f"To try it: python -m http.server --bind 127.0.0.1 --directory {folder}"))
