"""`warroom serve`, which is also plain `warroom`."""

from typing import Annotated

import typer

from warroom.cli.arguments import Data


def command(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The port to listen on.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices nearby join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    data: Data = None,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="The address for links and QR codes, such as a proxy's."
        ),
    ] = None,
) -> None:
    from warroom.web.server import serve  # Its own help need not wait for the web stack.

    serve(data, port, lan, not no_browser, url)
