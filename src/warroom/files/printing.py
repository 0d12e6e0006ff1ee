"""Pages that stand alone, to be kept or printed: a package's `page.html` with its `page.css`."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING

from warroom.engine.display.liveries import USUAL, Liveries
from warroom.files import drawing
from warroom.text.wording import printable

if TYPE_CHECKING:
    from jinja2 import Template


@dataclass(frozen=True)
class PageTemplate:
    package: str
    theme: drawing.Theme

    def styles(self, liveries: Liveries = USUAL) -> str:
        own = files(self.package).joinpath("page.css").read_text(encoding="utf-8")
        return drawing.stylesheet(self.theme, liveries) + own

    def render(self, stylesheet: str, **context: object) -> str:
        """The page links to the `stylesheet` if there is one, and else holds its styles itself."""
        page = self._template.render(context, stylesheet=stylesheet, styles=self.styles)
        return printable(page)

    @cached_property
    def _template(self) -> "Template":
        from jinja2 import Environment, PackageLoader, StrictUndefined

        templates = Environment(
            loader=PackageLoader(self.package, ""),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.globals["drawing"] = drawing
        templates.filters["kind"] = lambda part: type(part).__name__.lower()
        return templates.get_template("page.html")


def file_stem(title: str) -> str:
    """A title as a part of a file's name, on any system."""
    return "-".join(re.findall(r"[^\W_]+", title.casefold()))[:50].strip("-") or "battle"
