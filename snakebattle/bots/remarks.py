"""Adds a remark, such as a handicap's, to a bot's reason, within the space that the screen has for it."""

import re
from functools import lru_cache
from textwrap import wrap

_LINES = 2
_COLUMNS = 28


@lru_cache(maxsize=1024)
def add_remark(reason: str, remark: str, *, remark_first: bool = False) -> str:
    """Return the reason and the remark, joined by a semicolon.

    If they do not fit, the reason is cut at its first colon or comma, or else left out.
    """
    first_clause = re.split("[:,] ", reason)[0]
    for kept in (reason, first_clause):
        joined = f"{remark}; {kept}" if remark_first else f"{kept}; {remark}"
        if len(wrap(joined, _COLUMNS)) <= _LINES:
            return joined
    return remark
