"""What both fronts do with a battle: seating, playing on, importing, playtests and slow work."""
