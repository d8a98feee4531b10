"""A class's marks as rows for JSON and the CSV, and as a table for the terminal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from snakebattle.classroom.marks import Mark, Score, Status
from snakebattle.classroom.tables import Table
from snakebattle.core.text import plain
from snakebattle.players.c.reading.shapes import SHAPE_NEEDED

CSV_COLUMNS = (
    "name",
    "file",
    "status",
    "mean_score",
    "score_low",
    "score_high",
    "games",
    "findings",
    "reading",
    "own_program_food",
    "own_program_games",
    "own_program_at_least",
)


def mark_row(mark: Mark) -> dict[str, Any]:
    """Return a student's entry in `grade --json`, with null where there is no figure."""
    score = mark.score
    return {
        "name": mark.student.name,
        "file": mark.student.file or None,
        "status": mark.status.value,
        "mean_score": round(score.mean, 2) if score else None,
        "score_low": round(score.interval[0], 2) if score and score.interval else None,
        "score_high": round(score.interval[1], 2) if score and score.interval else None,
        "games": score.games if score else 0,
        "findings": _short_findings(mark),
        "reading": mark.reading or None,
        "own_program": mark.own_program.as_json() if mark.own_program else None,
    }


def csv_row(mark: Mark) -> dict[str, Any]:
    """Return a student's row of the CSV, in which each figure of their own program has a column."""
    row = mark_row(mark)
    program = row.pop("own_program") or {}
    return row | {f"own_program_{key}": program.get(key) for key in ("food", "games", "at_least")}


def mark_table(marks: Sequence[Mark], references: Mapping[str, Score]) -> Table:
    """Return a row for each student, and then one for each built-in bot that they are compared with."""
    rows = []
    for mark in marks:
        findings = "; ".join(_short_findings(mark))
        rows.append(
            (mark.student.name, mark.status.value, *_score_cells(mark.score), _program_cell(mark), findings)
        )
    for name, score in references.items():
        rows.append((name, "reference", *_score_cells(score), "", ""))
    return Table(["student", "status", ">score", ">95% interval", ">games", ">own program", "findings"], rows)


def summary_lines(marks: Sequence[Mark]) -> list[str]:
    """Return the lines that go under the table: how many students have each status, and any advice."""
    statuses = Counter(mark.status for mark in marks).most_common()
    lines = [", ".join(f"{status} {count}" for status, count in statuses)]
    if any(mark.status is Status.UNSUPPORTED for mark in marks):
        lines.append(f"An unsupported file may be right, so read it. {SHAPE_NEEDED}")
    if any(mark.own_program for mark in marks):
        lines.append(
            "Own program is the food that the student's main eats by its own rules. + means at least."
        )
    return lines


def _short_findings(mark: Mark) -> list[str]:
    """Return a phrase for why the file cannot play, for each finding, and for how the file was chosen."""
    phrases = [plain(mark.refusal.reason.removesuffix("."), 1000)] if mark.refusal else []
    headings = [mark.student.with_known_paths(finding.heading) for finding in mark.findings]
    phrases += [heading[0].lower() + heading[1:] for heading in headings]
    if mark.student.note:
        phrases.append(mark.student.note)
    return phrases


def _program_cell(mark: Mark) -> str:
    """Return the mean food of the student's own program, with "+" if it is a lower bound, or ""."""
    program = mark.own_program
    if not program:
        return ""
    return f"{program.food:.1f}+" if program.is_lower_bound else f"{program.food:.1f}"


def _score_cells(score: Score | None) -> tuple[str, str, str]:
    """Return the mean, the interval and the number of games as text, all "" if there is no score."""
    if not score:
        return "", "", ""
    return f"{score.mean:.1f}", score.interval_text, str(score.games)
