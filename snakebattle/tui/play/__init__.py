"""What the game's screen needs besides its widgets."""
