"""Running a bot in a process of its own.

The game's side is `player` and `bot_process`. The bot's side starts in `host`, and `protocol` has the
messages that pass between the two.
"""
