import pytest

from tests.tui.screens.editing import GRID, HEADER


@pytest.fixture
def yard(tmp_path):
    path = tmp_path / "yard.txt"
    path.write_text(HEADER + "\n".join(GRID) + "\n")
    return path
