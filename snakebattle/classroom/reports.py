"""Taking a solution out of a report that is written in Markdown."""

from pathlib import Path
from tempfile import mkdtemp

from snakebattle.classroom.disks import stopping_if_full
from snakebattle.classroom.solutions import Likeness, likeness_of

REPORT_SUFFIXES = (".md", ".markdown")
_SUFFIX_BY_LANGUAGE = {"python": ".py", "py": ".py", "cpp": ".cpp", "c++": ".cpp", "cc": ".cpp"}


def extract_solution(report: Path, scratch: Path) -> Path | None:
    """Save the report's longest code block that holds `whereGoNext` under `scratch`, and return its path.

    Each line has the number that it has in the report. The result is None if there is no such block.
    """
    from markdown_it import MarkdownIt

    text = report.read_text("utf-8-sig", errors="replace")
    blocks = [token for token in MarkdownIt().parse(text) if token.type in ("fence", "code_block")]
    for block in sorted(blocks, key=lambda block: len(block.content), reverse=True):
        language = block.info.lower().strip().partition(" ")[0]
        name = report.name + _SUFFIX_BY_LANGUAGE.get(language, ".c")
        assert block.map
        lines_above = block.map[0] + 1 if block.type == "fence" else block.map[0]
        source = ("\n" * lines_above + block.content).encode()
        if likeness_of(report.with_name(name), source) is Likeness.LAB_FUNCTION:
            with stopping_if_full(scratch.parent):
                path = Path(mkdtemp(dir=scratch), name)
                path.write_bytes(source)
            return path
    return None
