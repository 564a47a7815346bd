from warroom.cli import options
from warroom.reading import read_count


def command(
    host: options.Host = "127.0.0.1", port: options.Port = None, no_open: options.NoOpen = False
) -> None:
    """The calculator and the game as pages, and the JSON API."""
    from warroom.web.listen import serve
    from warroom.web.server import create_app

    number = None if port is None else read_count(port, "The port", 65_535)
    serve(create_app(host=host.strip()), host.strip(), number, "/", not no_open)
