"""Playtests: many battles between bots, compared to find what is even and what is fair."""
