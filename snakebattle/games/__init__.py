"""The game loop, matches and tournaments."""
