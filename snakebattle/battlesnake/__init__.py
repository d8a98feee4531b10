"""Battlesnake's JSON, game logs and server."""

from snakebattle.battlesnake.referee import advance

__all__ = ["advance"]
