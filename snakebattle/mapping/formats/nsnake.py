"""Finding the grid in a level of the game nsnake, where it lies between the lines `start` and `end`."""

from snakebattle.mapping.formats.source import MapSource, SourceLine, has_visible_edges


def find_nsnake_grid(lines: list[SourceLine]) -> MapSource | None:
    """Return the lines with their grid, or None if no line says `start`.

    Short rows are filled up with floor. A missing `end` is added to the source's errors.
    """
    start = next((line for line in lines if line.text.strip() == "start"), None)
    if start is None:
        return None
    source = MapSource(lines, format="nsnake")
    after_start = lines[start.number :]
    end = next((index for index, line in enumerate(after_start) if line.text.strip() == "end"), None)
    if end is None:
        source.errors.append(start.problem_at(0, "This `start` has no `end`. Add that line under the grid."))
    rows = [line for line in after_start[:end] if line.text and not line.text.startswith(";")]
    visible_rows = [row for row in rows if row.text.strip()]
    if visible_rows and has_visible_edges(visible_rows):
        rows = [row._replace(text=row.text.rstrip()) for row in visible_rows]
    # In nsnake, the cells that a short row lacks are floor.
    width = max((len(row.text) for row in rows), default=0)
    source.grid_rows = [row._replace(text=row.text.ljust(width)) for row in rows]
    return source
