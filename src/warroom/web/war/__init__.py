"""A campaign at the web table."""
