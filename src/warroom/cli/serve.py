from warroom.cli import options


def command(
    host: options.Host = "127.0.0.1",
    port: options.Port = None,
    url: options.Url = None,
    no_open: options.NoOpen = False,
) -> None:
    """The calculator and the game as pages, and the JSON API."""
    from warroom.web.listen import serve
    from warroom.web.server import create_app

    serve(create_app(host=host.strip(), url=url), host.strip(), port, "/", not no_open)
