"""The file behind a map in the editor: where it is saved, and what saving keeps."""

import os
from dataclasses import replace

import pytest

from snakebattle.core.board import Board
from snakebattle.core.errors import DiskError, MapError
from snakebattle.core.geometry import border
from snakebattle.mapping.editing.document import Document, user_map_path
from snakebattle.mapping.editing.draft import Draft, Material
from snakebattle.mapping.formats.reader import try_parse_map
from snakebattle.mapping.library import load_map
from tests.mapping.test_editing import BOX, GRID

TOP, REST = GRID[:9], GRID[9:]


def test_saving_keeps_every_other_line_byte_for_byte(tmp_path):
    file = tmp_path / "yard.txt"
    text = f"My yard\nName = Yard\nwrap: no\n; 我的地图\n\n{GRID}; the end\n".replace("\n", "\r\n")
    file.write_bytes(text.encode("gbk"))
    document = Document.open(str(file))
    draft = Draft(document.board)
    draft.paint([(1, 3)], Material.WALL)
    draft.toggle_wrap()
    document.save(draft.board, document.path)
    assert file.read_bytes() == text.replace("#      #", "##     #").replace("no", "yes").encode("gbk")


def test_a_built_in_map_is_saved_as_a_copy_that_has_a_name():
    document = Document.open("lab")
    assert document.path is None
    with pytest.raises(MapError, match="built-in"):
        user_map_path("Lab")
    saved = document.save(document.board, user_map_path("My ../Lab!"), "My Lab")
    assert saved.text.startswith("name: My Lab\n; The bare box")
    assert load_map("my-lab") == load_map("lab")


@pytest.mark.parametrize(
    "text",
    [
        "name = Pit\n#### note\nstart\n######\n# @  #\n#    #\n######\nend\n",
        'char map[4][6] = {\n"******",\n"*XH  *",\n"*    *",\n"******"};\nint main() {}\n',
    ],
    ids=["nsnake", "c"],
)
def test_another_programs_file_is_saved_as_a_copy(text, tmp_path):
    (tmp_path / "theirs").write_text(text)
    document = Document.open(str(tmp_path / "theirs"))
    assert document.path is None
    document.save(document.board, user_map_path("pit"))
    assert load_map("pit") == document.board


def test_a_failed_save_says_why(tmp_path):
    (tmp_path / "file").write_text("")
    document = Document.open(str(tmp_path / "file" / "new.txt"))
    with pytest.raises(DiskError, match="Cannot write"):
        document.save(document.board, document.path)


def test_a_new_name_belongs_among_the_users_maps_and_a_path_stays_where_it_is(tmp_path):
    assert Document.open("My Yard").path == user_map_path("my yard")
    assert Document.open(str(tmp_path / "new.txt")).path == tmp_path / "new.txt"
    assert Document.open("random", seed=3).board == load_map("random", seed=3)
    Document.open().save(BOX, user_map_path("my yard"))
    assert Document.open("My Yard").board == BOX
    with pytest.raises(MapError, match="letter or a digit"):
        user_map_path("../")


def test_an_nsnake_levels_notes_become_comments(tmp_path):
    (tmp_path / "pit").write_bytes(b"name = Pit\nA note\nstart\n######\n# @  #\n#    #\n######\nend\nBye")
    document = Document.open(str(tmp_path / "pit"))
    assert (
        document.text_for(document.board)
        == "name = Pit\n; A note\nheading: right\n######\n# 1  #\n#    #\n######\n; Bye\n"
    )


@pytest.mark.parametrize(
    ("text", "changes", "saved"),
    [
        (f"wrap: yes\n; note\n{GRID}", {"wrap": False}, f"; note\n{GRID}"),
        (f"; note\n{GRID}wrap: no\n", {"wrap": True}, f"; note\nwrap: yes\n{GRID}"),
        (f"{TOP}; note\n{REST}", {}, f"; note\n{GRID}"),
        (
            "author: Ada\nsize = 5;\n" + "".join(f'"{row}",\n' for row in GRID.splitlines()),
            {},
            f"author: Ada\n{GRID}",
        ),
    ],
    ids=["a key goes", "a key below the grid", "a comment between rows", "a c file's header"],
)
def test_saving_keeps_comments_and_header_lines_in_their_places(text, changes, saved):
    document = Document(try_parse_map(text, "yard").board, text)
    assert document.text_for(replace(document.board, **changes)) == saved


def test_a_title_that_would_pass_for_a_row_of_the_new_grid_becomes_a_comment():
    text = f"*** Yard ***\n{GRID}"
    document = Document(try_parse_map(text, "yard").board, text)
    assert document.text_for(Board(12, 4, name="yard")) == "; *** Yard ***\n" + "............\n" * 4


def test_a_read_only_file_is_saved_as_a_copy(tmp_path, monkeypatch):
    (tmp_path / "yard.txt").write_text(GRID)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write to any file
    assert Document.open(str(tmp_path / "yard.txt")).path is None


def test_a_file_with_errors_is_not_opened(tmp_path):
    (tmp_path / "yard.txt").write_text(GRID.replace("$", "?"))
    with pytest.raises(MapError, match=r"yard\.txt, line 3"):
        Document.open(str(tmp_path / "yard.txt"))


def test_a_new_map_is_a_box_named_after_its_file_and_a_size_has_no_file():
    new, sized = Document.open("yard.txt"), Document.open("9x7")
    assert (new.board, new.board.name, str(new.path)) == (Board(26, 20, border(26, 20)), "yard", "yard.txt")
    assert (sized.board, sized.path, Document.open().path) == (Board(9, 7), None, None)
    for name in ("Random", "9x7"):
        with pytest.raises(MapError, match="already means"):
            user_map_path(name)
