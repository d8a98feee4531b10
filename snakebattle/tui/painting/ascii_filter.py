"""Replaces frames, bars and arrows with characters that every terminal has, for `--ascii`."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_PLAIN = {
    "-": "─━═–—╌╴╶╸╺▁▔",
    "~": "╍",
    "|": "│┃║╎╏▏▕▌▐▎▊",
    "+": "╭╮╰╯┌┐└┘┏┓┗┛",
    "#": "█▀▄▅▆▇▉▋▍",
    "=": "▒▃▖",
    "_": "▂",
    "(": "◖",
    ")": "◗",
    ".": "·░…☆",
    "*": "●•★",
    "o": "○",
    "x": "×✕",
    "<": "←‹◀≤",
    ">": "→›▶▸≥",
    "^": "↑▲",
    "v": "↓▼",
}
_TABLE = {ord(fancy): plain for plain, group in _PLAIN.items() for fancy in group}


class AsciiFilter(LineFilter):
    """Translates the characters of each line as Textual draws it, and keeps their styles."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TABLE), style, control) for text, style, control in segments]
