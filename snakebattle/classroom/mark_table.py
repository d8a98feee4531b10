"""A class's marks as rows for JSON and the CSV, and as a table for the terminal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from snakebattle.classroom.feedback import interval
from snakebattle.classroom.grading import Mark, Score
from snakebattle.classroom.tables import Table, first_line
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
)


def mark_row(mark: Mark) -> dict[str, Any]:
    """Return a student's entry in `grade --json`, which has every column of the CSV."""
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
    }


def mark_table(marks: Sequence[Mark], references: Mapping[str, Score]) -> Table:
    """Return a row for each student, and then one for each built-in bot that they are compared with."""
    rows = []
    for mark in marks:
        # `summary_lines` gives the shape that is needed, once for the whole class.
        findings = "; ".join(_short_findings(mark))
        rows.append((mark.student.name, mark.status.value, *_score_cells(mark.score), findings))
    for name, score in references.items():
        rows.append((name, "reference", *_score_cells(score), ""))
    return Table(["student", "status", ">score", ">95% interval", ">games", "findings"], rows)


def summary_lines(marks: Sequence[Mark]) -> list[str]:
    """Return the lines that go under the table: how many students have each status, and any advice."""
    statuses = Counter(mark.status for mark in marks).most_common()
    lines = [", ".join(f"{status} {count}" for status, count in statuses)]
    if any(SHAPE_NEEDED in mark.refusal for mark in marks):
        lines.append(f"An unsupported file may be right, so read it. {SHAPE_NEEDED}")
    return lines


def _short_findings(mark: Mark) -> list[str]:
    """Return a phrase for why the file cannot play, for each finding, and for how the file was chosen."""
    phrases = [first_line(mark.refusal)] if mark.refusal else []
    phrases += [finding.heading[0].lower() + finding.heading[1:] for finding in mark.findings]
    if mark.student.note:
        phrases.append(mark.student.note)
    return phrases


def _score_cells(score: Score | None) -> tuple[str, str, str]:
    if not score:
        return "", "", ""
    return f"{score.mean:.1f}", interval(score), str(score.games)
