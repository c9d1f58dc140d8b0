"""Rules, notation, scoring and computer players: one folder per game."""
