"""What the players are asked."""
