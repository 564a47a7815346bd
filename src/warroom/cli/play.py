from typing import Annotated

from warroom.bots.hang_limit import HANG_LIMIT, read_hang_limit
from warroom.cli import options
from warroom.cli.output import warn
from warroom.cli.parser import Argument, Option


def command(
    bot: Annotated[
        list[str] | None,
        Argument(
            help="Bots of your own to offer: file.py, file.py:Class, file.trp, exec:COMMAND or an "
            "entry point."
        ),
    ] = None,
    map: Annotated[list[str] | None, Option(metavar="FILE", help="A map file to offer.")] = None,
    rules: Annotated[list[str] | None, Option(metavar="FILE", help="A rule file to offer.")] = None,
    data: Annotated[
        str | None,
        Option(
            metavar="DIR",
            help="Where to keep games. The default is $WARROOM_DATA, or else your data folder.",
        ),
    ] = None,
    hang_limit: Annotated[
        str,
        Option(
            metavar="SECONDS",
            help=f"A bot of yours forfeits if one decision takes longer (default {HANG_LIMIT:g}).",
        ),
    ] = f"{HANG_LIMIT:g}",
    host: options.Host = "127.0.0.1",
    port: options.Port = None,
    url: options.Url = None,
    no_open: options.NoOpen = False,
) -> None:
    """Play a game in the browser, with the odds in view.

    Bots are trusted code: they run with your permissions, in no sandbox.
    """
    from warroom.web.data_folder import DataFolder
    from warroom.web.listen import serve
    from warroom.web.own_files import offer_files
    from warroom.web.server import create_app

    offer = offer_files(bot or (), map or (), rules or (), read_hang_limit(hang_limit))
    store = DataFolder(data, offer)
    store.prepare()
    for name, board in store.offer.maps.items():
        warn(f"{name}: {caveat}" for caveat in (*board.caveats, *board.shape_notes))
    note = f"Every move is saved in {store.folder}"
    serve(create_app(store, host.strip(), url), host.strip(), port, "/play", not no_open, note)
