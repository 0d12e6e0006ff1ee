"""A report as one HTML page that needs no other file."""

from warroom.files.charts import odds_chart
from warroom.files.drawing import Theme
from warroom.files.printing import PageTemplate
from warroom.files.reports.blocks import Report
from warroom.files.reports.markdown import SECRET_MARK, SECRETS_NOTE

REPORT = PageTemplate("warroom.files.reports", Theme.LIGHT)


def to_html(report: Report, stylesheet: str = "") -> str:
    """The report's page. It links to `stylesheet` if given, and else holds `REPORT.styles()`."""
    return REPORT.render(
        stylesheet, report=report, odds_chart=odds_chart, mark=SECRET_MARK, note=SECRETS_NOTE
    )
