"""Pictures of regiments and of a fielded battle."""

from base64 import b64encode
from functools import cache

from msgspec.structs import replace

from warroom.armies.model import Kind
from warroom.engine.board import Board
from warroom.engine.display.liveries import Liveries
from warroom.engine.picture import Counter, Picture, Symbol
from warroom.engine.seats import Seen, Side
from warroom.files import drawing

_SYMBOLS = {
    Kind.FOOT: Symbol.FOOT,
    Kind.PIKES: Symbol.SPEARS,
    Kind.ARCHERS: Symbol.SHOOTERS,
    Kind.HORSE: Symbol.HORSE,
    Kind.HORSE_ARCHERS: Symbol.HORSE_ARCHERS,
    Kind.MAGES: Symbol.MAGE,
    Kind.MONSTERS: Symbol.MONSTER,
    Kind.ENGINES: Symbol.ARTILLERY,
}


@cache
def tokens(side: Side | None) -> dict[str, str]:
    """A counter in the side's colours for each kind of regiment."""
    return {
        kind.value: drawing.token(Counter("", "", side, Seen.ALL, symbol, None))
        for kind, symbol in _SYMBOLS.items()
    }


def map_address(board: Board, picture: Picture, theme: drawing.Theme, liveries: Liveries) -> str:
    """The map as a data URI. Drawn inline, several maps would share their textures' ids."""
    svg = drawing.standalone(
        replace(board, backdrop=None), picture, theme, liveries, with_key=False
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
