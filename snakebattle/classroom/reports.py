"""Taking a solution out of a report that is written in Markdown."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from snakebattle.classroom.disks import stopping_if_full
from snakebattle.classroom.solutions import Likeness, likeness_of
from snakebattle.players.c.reading.declarations import read_outline
from snakebattle.players.c.reading.outline import Outline
from snakebattle.players.c.reading.syntax import as_code

REPORT_SUFFIXES = (".md", ".markdown")
_LINES_OF_A_PROGRAM = 60
_START_OF_A_FUNCTION = re.compile(rb"\b(?:char|int|void)\s+\w+\s*\([^()]*\)\s*\{")
_SUFFIX_BY_LANGUAGE = {"python": ".py", "py": ".py", "cpp": ".cpp", "c++": ".cpp", "cc": ".cpp"}


class _Block(NamedTuple):
    """A code block of a report, with the number of lines above it and the file suffix of its language."""

    lines_above: int
    code: str
    suffix: str

    @property
    def outline(self) -> Outline:
        """What the block declares, when it is read as C or C++."""
        return read_outline(as_code(self.code.encode()))


def extract_solution(report: Path, scratch: Path) -> Path | None:
    """Save the report's solution under `scratch`, and return its path, or None if the report has none.

    That is the code block most like a solution, with any blocks that define what it uses. Each line has the
    number that it has in the report.
    """
    blocks = _code_blocks(report.read_text("utf-8-sig", errors="replace"))
    ranks = {block: _rank(report, block) for block in blocks}
    best = max(blocks, key=lambda block: (ranks[block], len(block.code)), default=None)
    if not best or not any(ranks[best]):
        return None
    source = ""
    for block in sorted([best] if best.suffix == ".py" else _with_needed_blocks(best, blocks)):
        source += "\n" * (block.lines_above - source.count("\n")) + block.code
    with stopping_if_full(scratch.parent):
        path = Path(mkdtemp(dir=scratch), report.name + best.suffix)
        path.write_bytes(source.encode())
    return path


def seems_to_hold_code(report: Path) -> bool:
    """Say whether a C function seems to start anywhere in the report, inside a code block or not."""
    return bool(_START_OF_A_FUNCTION.search(report.read_bytes()))


def _code_blocks(text: str) -> list[_Block]:
    """Return the fenced and indented code blocks of a Markdown text. An unknown language counts as C."""
    from markdown_it import MarkdownIt

    blocks = []
    for token in MarkdownIt().parse(text):
        if token.type in ("fence", "code_block") and token.map:
            language = token.info.lower().strip().partition(" ")[0]
            lines_above = token.map[0] + 1 if token.type == "fence" else token.map[0]
            blocks.append(_Block(lines_above, token.content, _SUFFIX_BY_LANGUAGE.get(language, ".c")))
    return blocks


def _rank(report: Path, block: _Block) -> tuple[Likeness, bool]:
    """Return how much the block looks like a solution, and whether it is long and has a `main`."""
    likeness = likeness_of(report.with_name(report.name + block.suffix), block.code.encode())
    is_long = block.suffix != ".py" and block.code.count("\n") >= _LINES_OF_A_PROGRAM
    return likeness, is_long and "main" in block.outline.functions


def _with_needed_blocks(first: _Block, blocks: Sequence[_Block]) -> list[_Block]:
    """Return this block, and the sound blocks that define what it uses without defining anything twice."""
    chosen = [first]
    defined = first.outline.defined_names() | first.outline.macros.keys()
    for block in chosen:
        for other in blocks:
            theirs = other.outline.defined_names() | other.outline.macros.keys()
            is_sound = not any(each.has_syntax_error for each in other.outline.declarations)
            if is_sound and theirs & block.outline.mentioned_names() and not theirs & defined:
                chosen.append(other)
                defined |= theirs
    return chosen
