"""YAHQS for Battles: whole armies, no dice, sealed bids, sieges and marches."""
