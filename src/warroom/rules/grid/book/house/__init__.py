"""What the source leaves out: deployment, victory and standing orders."""
