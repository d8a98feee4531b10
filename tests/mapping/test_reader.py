"""Reading a map's text, however it was typed, pasted or saved."""

import os
import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import Direction, border, box, reading_order
from snakebattle.core.starts import lay_snake
from snakebattle.mapping.checks import check_file
from snakebattle.mapping.formats.body import trace_body
from snakebattle.mapping.formats.reader import MAX_MAP_BYTES, parse_map, read_map, trim_starts, try_parse_map
from snakebattle.mapping.formats.writer import map_text

ROWS = ["************", "*XXXXH     *", "*    **  $ *", "*        2 *", "************"]
CLEAN = "\n".join(ROWS) + "\n"
YARD = Board(
    12,
    5,
    border(12, 5) | {(5, 2), (6, 2)},
    starts=((5, 1), (9, 3)),
    heading=Direction.RIGHT,
    body=((5, 1), (4, 1), (3, 1), (2, 1), (1, 1)),
    food=((9, 2),),
)


def each_row(pattern):
    return "".join(pattern.format(row) for row in ROWS)


def with_row(index, row, rows=ROWS):
    return "\n".join([*rows[:index], row, *rows[index + 1 :]])


QUOTED = each_row('\t"{}",\n')
AS_SAVED = {
    "clean": CLEAN,
    "no last newline": CLEAN.rstrip(),
    "crlf": each_row("{}\r\n"),
    "cr": each_row("{}\r"),
    "doubled cr": each_row("{}\r\r\n"),
    "bom": "\ufeff" + CLEAN,
    "blank lines": f"\n \n{' ' * 12}\n{CLEAN}\t\n\n",
    "trailing spaces": each_row("{}  \n"),
    "ragged spaces": "\n".join(row + " " * index for index, row in enumerate(ROWS)),
    "indented": each_row("    {}\n"),
    "lower case": CLEAN.lower(),
    "hashes and dots": CLEAN.replace("*", "#").replace(" ", "."),
    "dots, padded": each_row("{}|\n").replace(" ", ".").replace("|", "  "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "title": "My yard\n=======\n" + CLEAN,
    "hash title": "# title\n#\n" + CLEAN,
    "title as wide as the grid": "*** Yard ***\n" + CLEAN,
    "words below": CLEAN + "Made on Monday\n",
    "fenced": f"```text\n{CLEAN}```\n",
    "comment between rows": with_row(1, ROWS[1] + "\n; the middle"),
    "chinese": "名称：小院子\nname: 贪吃蛇\n" + CLEAN,
    "quoted": QUOTED,
    "quotes in a comment": '; not "****" or "...."\nname: "****" "****"\n' + CLEAN,
    "c comments": f"// ************\n/* ********* */\n{CLEAN}##\n",
    "comment as wide as the grid": with_row(1, ROWS[1] + "\n; **********"),
    "c array with an old row": "".join(QUOTED.partition("\n")[:2])
    + '/* "************" */\n'
    + QUOTED.partition("\n")[2],
    "a heading that the body overrules": "heading: up\n" + CLEAN,
    "c array": "char map[12][12] = {\n" + each_row('    "{}", // a "row"\n') + "};\n",
    "c array, braces on the rows": "char map[12][12] =\n\t{" + QUOTED.strip().rstrip(",") + "};",
    "c array on one line": "char map[12][12] = {" + each_row('"{}", ') + "};",
    "c program": '/********\n * snake\n ********/\n#include "a.h"\nchar m[][12] = {\n'
    + QUOTED
    + '};\nputs("Over");',
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_as_people_save_it_gives_the_same_board(text, tmp_path):
    (tmp_path / "YARD.TXT").write_bytes(text.encode())
    assert read_map(tmp_path / "YARD.TXT") == YARD


def test_a_header_in_gbk_gives_the_same_board_under_the_files_name(tmp_path):
    (tmp_path / "yard.txt").write_bytes(f"我的地图\nname: 贪吃蛇\n{CLEAN}".encode("gbk"))
    board = read_map(tmp_path / "yard.txt")
    assert (board, board.name) == (YARD, "yard")


def test_the_header_is_read_and_made_harmless():
    board = parse_map(f"Name : A \x1b[31m[b]yard\nAUTHOR=me\nwrap: Yes ; why not\n{CLEAN}", "file")
    assert (board.name, board.author, board.wrap) == ("A  [31m[b]yard", "me", True)


BOX = ["******", "*    *", "*    *", "******"]
MISTAKES = {
    "tab": (with_row(3, "*\t2 *"), 4, 2, "tab"),
    "short row": (with_row(3, "*       2 *"), 4, 12, "too short"),
    "short first row": (with_row(0, "*" * 11), 1, 12, "too short"),
    "short row, padded": (with_row(3, "*       2 *   "), 4, 12, "floor or padding"),
    "long row": (with_row(3, "*         2 *"), 4, 13, "too long"),
    "unknown character": (with_row(3, "*  ?     2 *"), 4, 4, "'?'"),
    "walls of blocks": (CLEAN.replace("*", "█"), 2, 1, "'█'"),
    "an @ outside an nsnake level": (with_row(3, "* @      2 *"), 4, 3, "nsnake"),
    "nul": (with_row(3, "* \0      2 *"), 4, 3, "NUL"),
    "typo in the first row": (with_row(0, "*****o******"), 1, 6, "'o'"),
    "word in the first row": (with_row(0, "****oo******"), 1, 5, "'o'"),
    "colon in the first row": (with_row(0, "*****:******"), 1, 6, "':'"),
    "semicolon in the first row": (with_row(0, ";***********"), 1, 1, "';'"),
    "word in the last row": (with_row(4, "****oo******"), 5, 5, "'o'"),
    "H and 1": (with_row(3, "* 1      2 *"), 4, 3, "two heads"),
    "two of a start": (with_row(3, "* 2      2 *"), 4, 10, "two heads"),
    "stray body": (with_row(3, "* X      2 *"), 4, 3, "not joined"),
    "headless body": (CLEAN.replace("H", " "), 2, 2, "no head"),
    "forked body": (with_row(2, "*  X **  $ *").replace("*        2", "*  X     2"), 2, 6, "single line"),
    "blank line inside": (with_row(2, "\n" + ROWS[2]), 3, 1, "blank line"),
    "bad wrap": ("wrap: maybe\n" + CLEAN, 1, 7, "yes or no"),
    "wrap twice": ("wrap: no\nwrap: yes\n" + CLEAN, 2, 7, "twice"),
    "bad heading": ("heading: north\n" + CLEAN, 1, 10, "left, right"),
    "short c row": (QUOTED.replace("  $", " $"), 3, 14, "too short"),
    "c row without a quote": (QUOTED.replace('"', "", 1), 1, 1, "quote"),
    "boxed-in start": ("******\n*1*  *\n***  *\n******", 2, 2, "no room"),
    "solid rock": ("****\n" * 4, 1, 1, "no room"),
    "too small": ("*****\n*   *\n*****", 1, 1, "too small"),
    "too narrow": ("...\n" * 5, 1, 1, "too small: 3x5"),
    "too tall": ("....\n" * 257, 1, 1, "too large: 4x257"),
    "indented unevenly": (each_row("  {}\n").replace("  *    **", "   *    **"), 3, 4, "indented"),
    "typo in an indented row": (each_row("  {}\n").replace("$", "?"), 3, 12, "'?'"),
    "word in a c array's first row": (QUOTED.replace("******", "**oo**", 1), 1, 5, "'o'"),
    "word in a c array's last row": (QUOTED[:-5] + 'oo",', 5, 13, "'o'"),
    "the first of two, by place": (CLEAN.replace("$", "?") + "wrap: maybe", 3, 10, "'?'"),
    "heading twice": ("heading: up\nheading: left\n" + CLEAN, 2, 10, "twice"),
    "boxed-in second start": ("******\n*1 *2*\n*  ***\n******", 2, 5, "Snake 2 has no room"),
    "too large": (("." * 257 + "\n") * 4, 1, 1, "too large"),
    "no grid": ("name: nothing\n", 1, 1, "no grid"),
    "open edge, stripped": ("*    *\n  1\n*    *\n*    *", 2, 4, "too short"),
    "door or padding": ("******  \n*       \n*    *  \n******  ", 2, 2, "floor or padding"),
    "nsnake without an end": ("start\n" + "\n".join(BOX), 1, 1, "`end`"),
}


@pytest.mark.parametrize(("text", "line", "column", "cause"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gets_file_line_column_and_cause(text, line, column, cause):
    with pytest.raises(MapError) as error:
        parse_map(text, "yard.txt")
    assert str(error.value).startswith(f"yard.txt, line {line}, column {column}: ")
    assert cause in str(error.value)
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)


def test_spaces_round_an_open_grid_are_floor_and_the_check_says_so(tmp_path):
    (tmp_path / "open.txt").write_text("\n".join(["", "      ", " **** ", "  1   ", "      ", ""]))
    report = check_file(tmp_path / "open.txt")
    assert report.board == Board(6, 4, frozenset(box(1, 1, 4, 1)), starts=((2, 2),))
    assert "count as floor" in report.warnings[0].message


def test_a_trapped_snake_is_still_a_position():
    assert parse_map("******\n*H*$ *\n***  *\n******", "").body == ((1, 1),)


def test_an_nsnake_level_loads_as_it_is():
    text = "; hello\nname = Pit\n# note\nstart\n########\n#@ o 2 #\n#\n########\nend\n; bye"
    board = parse_map(text, "level")
    assert board == Board(8, 4, border(8, 4) - {(7, 2)}, starts=((1, 1),), heading=Direction.RIGHT)
    assert board.name == "Pit"


def test_a_tab_in_an_nsnake_level_is_floor_and_the_check_says_so(tmp_path):
    (tmp_path / "pit.nsnake").write_text("start\n########\n#  @   #\n#\t     #\n#      #\n########\nend")
    report = check_file(tmp_path / "pit.nsnake")
    assert report.board.walls == border(8, 5)
    assert (4, 2, "This tab counts as one cell. Use spaces.") in report.warnings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("utf-16"), "Save it as UTF-8"),
        (b"*" * (MAX_MAP_BYTES + 1), "too large"),
        (b"", "no grid"),
    ],
    ids=["utf-16", "oversized", "empty"],
)
def test_a_file_that_is_no_map_is_refused(content, cause, tmp_path):
    (tmp_path / "map.txt").write_bytes(content)
    with pytest.raises(MapError, match=cause):
        read_map(tmp_path / "map.txt")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_a_folder_and_a_missing_file_are_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("pipe", "pipe"), (".", "folder"), ("missing", "cannot be read")]:
        with pytest.raises(MapError, match=cause):
            read_map(tmp_path / name)


@pytest.mark.parametrize("seed", range(20))
def test_a_coiled_body_is_traced_through_every_cell(seed):
    board, random = Board(10, 10), Random(seed)
    body = [(x if y % 2 else 9 - x, y) for y in range(10) for x in range(10)]
    for _ in range(600):  # Joining an end to a neighbour and cutting there gives another coil.
        body.reverse()
        at = body.index(random.choice([near for near in board.around(body[0]) if near in board.floor]))
        body[:at] = body[:at][::-1]
    body = body[: 20 + 4 * seed]
    traced = trace_body(board, body[0], body[1:])
    assert traced[0] == body[0]
    assert sorted(traced) == sorted(body)
    assert all(board.direction(*traced[at : at + 2]) for at in range(len(body) - 1))


@st.composite
def boards(draw):
    width, height = draw(st.integers(4, 12)), draw(st.integers(4, 12))
    cells = draw(st.permutations(sorted(box(0, 0, width, height))))
    walls = frozenset(cells[: draw(st.integers(0, len(cells) // 2))])
    walls |= border(width, height) if draw(st.booleans()) else frozenset()
    bare = Board(width, height, walls, draw(st.booleans()))
    free = [cell for cell in cells if cell not in walls]
    heads = [cell if lay_snake(bare, cell) and draw(st.booleans()) else None for cell in free[:4]]
    food = tuple(sorted(free[4 : draw(st.integers(4, 6))], key=reading_order))
    heading = draw(st.none() | st.sampled_from(Direction))
    return Board(
        width, height, walls, bare.wrap, trim_starts(heads), heading, food=food, name="A: b", author="c"
    )


@given(boards())
def test_any_board_survives_writing_and_reading(board):
    again = try_parse_map(map_text(board), "other").board
    assert (again, again.name, again.author) == (board, "A: b", "c")


def test_a_drawn_body_is_written_as_it_was_read():
    assert map_text(YARD) == CLEAN


@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.sampled_from([*'*# .1HX$;"\t\n:o', "", "start\n"]))))
def test_any_text_gives_a_board_or_a_message(edits):
    text = CLEAN
    for at, new in edits:
        text = text[:at] + new + text[at + 1 :]
    parsed = try_parse_map(text, "")
    assert (parsed.board is None) == bool(parsed.source.errors)


def test_a_c_array_may_be_all_floor_but_for_one_row():
    assert parse_map('"     ",\n"  *  ",\n"     ",\n"     "', "") == Board(5, 4, frozenset({(2, 1)}))


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        *((f"wrap: {word}", "wrap", True) for word in ("true", "ON", "1", "yes\nwrap: Yes")),
        *((f"wrap: {word}", "wrap", False) for word in ("no", "false", "off", "0")),
        ("wrap：yes", "wrap", True),
        ("heading: Up ; north", "heading", Direction.UP),
        ("name: Ups; downs", "name", "Ups; downs"),
        (f"name: {'n' * 61}", "name", "n" * 59 + "…"),
        (f"name: {'n' * 60} more", "name", "n" * 59 + "…"),
        ("date: Monday", "name", "f" * 59 + "…"),
    ],
)
def test_a_header_line_sets_its_value(lines, key, value):
    parsed = try_parse_map(f"{lines}\n......\n..H...\n......\n......", "f" * 61)
    assert (getattr(parsed.board, key), parsed.source.warnings) == (value, [])


def test_the_largest_grid_and_the_largest_file_are_allowed(tmp_path):
    (tmp_path / "map.txt").write_bytes((("." * 256 + "\n") * 4 + ";").ljust(256 * 1024, "-").encode())
    assert read_map(tmp_path / "map.txt") == Board(256, 4)


def test_an_unknown_character_is_one_error_for_each_row():
    errors = try_parse_map(with_row(3, "* ? ?    2 *"), "").source.errors
    assert [(each.line, each.column) for each in errors] == [(4, 3)]


@pytest.mark.parametrize(
    "text", ["1...  \n" + "....  \n" * 2 + " ...  ", "1.....\n" + "......\n" * 2 + "      "]
)
def test_spaces_that_may_be_padding_get_a_warning(text):
    parsed = try_parse_map(text, "")
    assert parsed.board == Board(6, 4, starts=((0, 0),))
    assert ["makes it 6x4" in each.message for each in parsed.source.warnings] == [True]


def test_comments_and_trailing_spaces_are_no_part_of_an_nsnake_level():
    level = "start \n######  \n; a note\n#    #\n\n#    # \n######\n end"
    assert parse_map(level, "") == Board(6, 4, border(6, 4))
