"""Pages are Jinja templates, with everything escaped unless it is a drawing of our own."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from http import HTTPStatus

import msgspec
import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from warroom.engine.dice import dice
from warroom.engine.picture import Bar, Gauge, Ladder, Pool, Sheet
from warroom.files import charts
from warroom.files.drawing import livery_classes
from warroom.play.registry import calculator_ids
from warroom.text import wording
from warroom.text.wording import capitalised


def _kind(part: object) -> str:
    """The kind of a gauge or a field, as the API names it: "ladder", "pick"."""
    return type(part).__name__.lower()


def percent(chance: float, sampled: bool = False) -> str:
    """Only what is certain reads as 0% or 100%, and no sample is certain."""
    doubt = min(chance, 1 - chance)
    if doubt <= 0.005 and (sampled or doubt > 1e-12):
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{round(number, 1):g}"


def _measure(gauge: Gauge) -> bool:
    return isinstance(gauge, Ladder | Bar | Pool)


def _ago(when: str) -> str:
    seconds = (datetime.now(UTC) - datetime.fromisoformat(when)).total_seconds()
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{wording.counted(int(seconds // length), unit)} ago"
    return "just now"


def _duration(minutes: tuple[int, int]) -> str:
    least, most = minutes
    if most < 120:
        return f"{least} to {most} minutes"
    return f"{f'{least / 60:g}' if least >= 60 else f'{least} minutes'} to {most / 60:g} hours"


def _with_code(text: str) -> Markup:
    """Text in which `this` is code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _qr_code(link: str) -> str:
    code = segno.make_qr(link, error="l")
    return code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="The link's QR code")


def _drawing(draw: Callable[..., str]) -> Callable[..., Markup]:
    """For a function that escapes the text in its own SVG."""
    return lambda *given, **named: Markup(draw(*given, **named))


TEMPLATES = Environment(
    loader=PackageLoader("warroom.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(
    calculators=calculator_ids(),
    thrown_dice=_drawing(charts.thrown_dice),
    waiting_dice=_drawing(charts.waiting_dice),
    odds_chart=_drawing(charts.odds_chart),
    livery_classes=livery_classes,
    qr_code=_drawing(_qr_code),
)
TEMPLATES.tests.update(measure=_measure, sheet=lambda gauge: isinstance(gauge, Sheet))
TEMPLATES.filters.update(
    kind=_kind,
    dice=dice,
    ago=_ago,
    duration=_duration,
    with_code=_with_code,
    percent=percent,
    figure=_figure,
    capital=capitalised,
    counted=wording.counted,
    listed=wording.listed,
    signed=wording.signed,
)


def embedded(**values: object) -> str:
    """What a page's script starts from, for a data attribute."""
    return msgspec.json.encode(values).decode()


def page(template: str, /, status: int = HTTPStatus.OK, **context: object) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(context), status)
