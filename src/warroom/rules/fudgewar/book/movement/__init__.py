"""Movement (house rules, as source 4.0 is bare headings), and the flight of source 5.0."""
