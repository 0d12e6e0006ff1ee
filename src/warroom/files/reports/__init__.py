"""A battle's story as one seat may know it, written for notes, for a chat or as a page."""

from warroom.files.reports.blocks import Report
from warroom.files.reports.discord import to_discord
from warroom.files.reports.markdown import to_markdown
from warroom.files.reports.page import to_html
from warroom.files.reports.story import tell

__all__ = ["Report", "tell", "to_discord", "to_html", "to_markdown"]
