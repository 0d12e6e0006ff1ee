"""The set-up sheet, from which real figures are put back after the table was cleared."""

from warroom.files.set_up.sheet import SET_UP, SetUp, has_sheet, set_up, to_html

__all__ = ["SET_UP", "SetUp", "has_sheet", "set_up", "to_html"]
