"""The bot that searches: both snakes' moves, ever deeper, judged by who reaches what first."""

from snakebattle.bots.hunter.bot import Hunter

__all__ = ["Hunter"]
