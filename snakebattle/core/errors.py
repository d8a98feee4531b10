"""The errors that a user can put right. Each message says what is wrong, and what to do about it."""


class SnakeBattleError(Exception):
    """A user's mistake, shown as one plain message and never as a traceback."""


class MapError(SnakeBattleError):
    """A map cannot be found, read or played."""


class DiskError(SnakeBattleError):
    """Something cannot be stored: the disk is full or read-only."""


class BotError(SnakeBattleError):
    """A bot cannot be found, built or started."""
