"""Battlesnake's JSON, game logs and server."""
