"""The bot that plays alone until the board is full."""

from snakebattle.bots.filler.bot import Filler

__all__ = ["Filler"]
