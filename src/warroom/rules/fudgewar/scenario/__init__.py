"""What a scenario may say: its options, units, equipment and terrain, and what they cost."""
