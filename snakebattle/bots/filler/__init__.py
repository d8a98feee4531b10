"""The bot that fills the board."""
