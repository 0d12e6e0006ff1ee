"""A report as one HTML page that needs no other file."""

from base64 import b64encode

from warroom.files.charts import odds_chart
from warroom.files.drawing import Theme, standalone
from warroom.files.printing import PageTemplate
from warroom.files.reports.blocks import Map, RegionMap, Report
from warroom.files.reports.markdown import SECRET_MARK, SECRETS_NOTE
from warroom.text.wording import printable

REPORT = PageTemplate("warroom.files.reports", Theme.LIGHT)


def to_html(report: Report, stylesheet: str = "") -> str:
    """The report's page. It links to `stylesheet` if given, and else holds `REPORT.styles()`."""
    return REPORT.render(
        stylesheet,
        report=report,
        odds_chart=odds_chart,
        image=_image,
        mark=SECRET_MARK,
        note=SECRETS_NOTE,
    )


def _image(block: Map | RegionMap) -> str:
    """A map as a data address. An image keeps its colours and its ids apart from the page's."""
    if isinstance(block, Map):
        assert block.liveries
        drawn = standalone(block.board, block.picture, Theme.LIGHT, block.liveries)
    else:
        from warroom.files.drawing.regions import draw_region

        drawn = draw_region(
            block.campaign, block.picture, Theme.LIGHT, fog=block.fog, battles=block.battles
        )
    return f"data:image/svg+xml;base64,{b64encode(printable(drawn).encode()).decode()}"
