"""Nantong Changpai (南通长牌)."""

from games.changpai.game import Changpai

GAME = Changpai()

__all__ = ["GAME"]
