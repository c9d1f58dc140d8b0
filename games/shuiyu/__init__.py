"""Shui Yu (水鱼): a banker bluffs against each other player with two halves of two cards."""

from games.shuiyu.game import ShuiYu

GAME = ShuiYu()

__all__ = ["GAME"]
