"""Small helpers for text that is shown to a user."""


def plain(text: str, limit: int = 200) -> str:
    """Return the text as one line of at most `limit` characters, with no control characters in it.

    It is stripped, a control character becomes a space, and a text that was cut ends in "…".
    """
    text = text.strip()
    cut = text if len(text) <= limit else text[: limit - 1] + "…"
    return "".join(char if char.isprintable() else " " for char in cut).strip()


def counted(count: int, noun: str) -> str:
    """Return a number with its noun, such as "1 tick" or "1,200 ticks"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
