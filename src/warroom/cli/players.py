"""The option that names the bots. It is apart from the others, as it loads the engine."""

from typing import Annotated

import typer

from warroom.bots.opponents import BOTS
from warroom.text.wording import listed

BOT_NAMES = listed(BOTS, "or")

Bots = Annotated[
    str,
    typer.Option(metavar="A,B", help=f"Who plays each side: {BOT_NAMES}. One name plays both."),
]
