"""What a scenario may say: its options, its table, its armies and the army lists."""
