"""Pages are Jinja templates, with everything escaped unless it is a drawing of our own."""

from http import HTTPStatus

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from warroom.engine import words
from warroom.engine.registry import calculator_ids


def _kind(part: object) -> str:
    """The kind of a gauge or a field, as the API names it: "ladder", "pick"."""
    return type(part).__name__.lower()


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def _figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{round(number, 1):g}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


TEMPLATES = Environment(
    loader=PackageLoader("warroom.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(calculators=calculator_ids())
TEMPLATES.filters.update(
    kind=_kind,
    percent=percent,
    figure=_figure,
    capital=_capital,
    counted=words.counted,
    listed=words.listed,
    signed=words.signed,
)


def page(template: str, /, status: int = HTTPStatus.OK, **context: object) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(context), status)
