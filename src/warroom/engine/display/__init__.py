"""What only the display of a battle needs: backdrops, colours, the guide and previews."""
