"""Everything that speaks Battlesnake: its JSON, its game logs, and a server that plays in its games."""

from snakebattle.battlesnake.referee import advance

__all__ = ["advance"]
