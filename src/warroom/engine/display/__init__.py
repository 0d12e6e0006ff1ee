"""What only the display of a battle needs: backdrops, colours and the guide."""
