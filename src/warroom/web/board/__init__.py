"""The board of a battle, drawn for the page. It knows no rule set."""
