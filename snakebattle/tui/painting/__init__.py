"""Turns a position into coloured characters: first a scene of tiles, and then rows of the terminal."""
