"""Making other people's text safe to show."""


def plain(text: str, limit: int = 200) -> str:
    """One line of at most `limit` characters, with nothing in it that a terminal would obey."""
    shown = "".join(char if char.isprintable() else " " for char in text[: limit + 1]).strip()
    return shown if len(shown) <= limit else shown[: limit - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
