"""The colours, lettering and frame that the charts share."""

from warroom.files.drawing.markup import text

INK, IVORY, FAINT = "#272016", "#fffaf0", "#665a44"


def words(
    x: float,
    y: float,
    said: str,
    size: int,
    colour: str = INK,
    anchor: str = "middle",
    kind: str = "figure",
) -> str:
    return (
        f'<text class="{kind}" x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{colour}" '
        f'font-weight="{700 if kind == "figure" else 400}" text-anchor="{anchor}">'
        f"{text(said)}</text>"
    )


def figure(kind: str, width: int, height: int, label: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">'
        f"<title>{text(label)}</title>{body}</svg>"
    )
