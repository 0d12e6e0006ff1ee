"""What a scenario may say: its models, options, units and spells."""
