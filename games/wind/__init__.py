"""Catch the Wind (接风), a quick climbing game."""

from games.wind.game import Wind

GAME = Wind()

__all__ = ["GAME"]
