"""The editor loses neither its own unsaved work nor what others have done to its file."""

import os
import signal

import pytest

from snakebattle import load_map
from snakebattle.core.errors import DiskError
from snakebattle.mapping.editing.backup import Backup, abandoned_backups, backup_folder
from snakebattle.mapping.editing.document import Document, FileChange
from snakebattle.mapping.editing.draft import Draft, Material
from tests.driving import press, send, text, until
from tests.outside import WINDOWS
from tests.terminal import Terminal
from tests.tui.screens.editing import MIDDLE, editing, inner_walls

THEIRS = (1, 1)


def with_wall(document, cell):
    draft = Draft(document.board)
    draft.paint([cell], Material.WALL)
    return draft.board


def save_from_another_editor(path):
    document = Document.open(str(path))
    document.save(with_wall(document, THEIRS), path)


def leave_unsaved(source):
    document, backup = Document.open(source and str(source)), Backup()
    backup.write(document, with_wall(document, MIDDLE))
    backup.unlock()


def abandoned_walls():
    found = []
    for backup, work in abandoned_backups():
        backup.unlock()
        found.append(inner_walls(work.board))
    return found


async def answer(pilot, question, keys):
    await until(pilot, question)
    await press(pilot, keys)
    await until(pilot, lambda: question not in text(pilot))


async def test_a_file_that_has_changed_is_replaced_only_on_request(yard):
    async with editing(yard) as (pilot, editor):
        save_from_another_editor(yard)
        await press(pilot, "space ctrl+s")
        await answer(pilot, "yard.txt was changed outside", "escape")
        assert (inner_walls(load_map(yard)), editor.has_unsaved_changes) == ({THEIRS}, True)
        await press(pilot, "ctrl+s")
        await answer(pilot, "yard.txt was changed outside", "down enter")
        assert inner_walls(load_map(yard)) == {MIDDLE}
        await press(pilot, "space ctrl+s")
        await until(pilot, lambda: not inner_walls(load_map(yard)))


async def test_on_the_way_out_enter_alone_keeps_both_versions(yard):
    async with editing(yard) as (pilot, _):
        save_from_another_editor(yard)
        await press(pilot, "space escape")
        for question in ("Unsaved changes", "The file has changed", "Save as"):
            await answer(pilot, question, "enter")
        await until(pilot, "The original lab")
    assert [inner_walls(load_map(each)) for each in (yard, "yard")] == [{THEIRS}, {MIDDLE}]


async def test_the_changed_file_can_be_loaded_and_undo_brings_the_drawing_back(yard):
    async with editing(yard) as (pilot, editor):
        save_from_another_editor(yard)
        yard.write_text("author: Someone else\n" + yard.read_text())
        await press(pilot, "space ctrl+s")
        await answer(pilot, "The file has changed", "down down enter")
        assert (inner_walls(editor.draft.board), editor.has_unsaved_changes) == ({THEIRS}, False)
        await press(pilot, "u")
        assert (inner_walls(editor.draft.board), editor.has_unsaved_changes) == ({MIDDLE}, True)
        await press(pilot, "ctrl+s")
        await until(pilot, "Saved yard.txt")
    assert load_map(yard).author == "Someone else"


async def test_a_deleted_file_comes_back_on_request(yard):
    async with editing(yard) as (pilot, _):
        yard.unlink()
        await press(pilot, "space ctrl+s")
        await answer(pilot, "yard.txt was deleted or moved", "enter")
    assert inner_walls(load_map(yard)) == {MIDDLE}


def test_a_change_is_judged_by_the_text(tmp_path):
    path = tmp_path / "new.txt"
    document = Document.open(str(path))
    assert document.file_change() is None
    save_from_another_editor(path)
    assert document.file_change() is FileChange.CREATED
    document = document.reloaded()
    os.utime(path, (0, 0))
    assert document.file_change() is None
    path.unlink()
    path.mkdir()
    assert document.file_change() is FileChange.CHANGED


def test_a_file_that_has_become_read_only_is_not_saved_to(yard, monkeypatch):
    document = Document.open(str(yard))
    assert document.path_to_save_to() == yard
    # Permissions would not stop the tests where they run as root.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert document.path_to_save_to() is None


async def test_work_left_by_a_second_ctrl_c_is_restored_and_saved_to_its_own_file(yard, monkeypatch):
    yard.write_bytes(b"; \xc9\xdf is not UTF-8\n" + yard.read_bytes())
    monkeypatch.chdir(yard.parent)
    async with editing(yard.name) as (pilot, _):
        await press(pilot, "space")
        await press(pilot, "ctrl+c")
        await until(pilot, "Unsaved changes")
        send(pilot, "ctrl+c")
        await until(pilot, lambda: pilot.app.return_code == 0)
    monkeypatch.chdir(backup_folder())
    async with editing("lab") as (pilot, _):
        await answer(pilot, "Yard has changes from", "enter")
        await press(pilot, "ctrl+s")
        await until(pilot, "Saved yard.txt")
        assert list(backup_folder().iterdir()) == []
    assert inner_walls(load_map(yard)) == {MIDDLE}
    assert yard.read_bytes().startswith(b"; \xc9\xdf is not UTF-8\n")


async def test_restored_work_does_not_replace_a_file_that_has_changed_since(yard):
    leave_unsaved(yard)
    save_from_another_editor(yard)
    async with editing(yard) as (pilot, _):
        await answer(pilot, "Unsaved work", "enter")
        await press(pilot, "ctrl+s")
        await until(pilot, "The file has changed")
    assert (inner_walls(load_map(yard)), abandoned_walls()) == ({THEIRS}, [{MIDDLE}])


@pytest.mark.parametrize(("keys", "left"), [("escape", 1), ("down enter", 1), ("down down enter", 0)])
async def test_offered_work_stays_until_it_is_thrown_away(yard, keys, left):
    leave_unsaved(None)
    async with editing(yard) as (pilot, editor):
        await answer(pilot, "New map has changes", keys)
        assert not editor.has_unsaved_changes
        assert len(abandoned_walls()) == left


@pytest.mark.parametrize("steps", [["u"], ["escape", "down enter"]], ids=["undone", "thrown away"])
async def test_work_that_the_user_gave_up_is_not_offered(yard, steps):
    async with editing(yard) as (pilot, _):
        await press(pilot, "space")
        await until(pilot, lambda: list(backup_folder().glob("*.json")))
        for keys in steps:
            await press(pilot, keys)
    assert list(backup_folder().iterdir()) == []


async def test_a_backup_that_fails_is_mentioned(yard, home):
    home.mkdir()
    backup_folder().touch()
    async with editing(yard) as (pilot, _):
        await press(pilot, "space")
        await until(pilot, "Your unsaved work")
    with pytest.raises(DiskError, match="is a file, not a folder"):
        leave_unsaved(yard)


@pytest.mark.parametrize("content", ["", "[]", '{"version": 2}'])
def test_a_damaged_backup_is_left_alone_and_hides_no_other(yard, content):
    leave_unsaved(yard)
    (backup_folder() / "damaged.json").write_text(content)
    assert abandoned_walls() == [{MIDDLE}]
    assert (backup_folder() / "damaged.json").read_text() == content


@pytest.mark.skipif(WINDOWS, reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_work_is_offered_once_its_editor_has_been_ended_and_not_before(yard, name):
    with Terminal("maps", "edit", str(yard)) as terminal:
        terminal.expect("Brush")
        terminal.type(" ")
        terminal.expect("unsaved")
        for _ in range(600):
            if list(backup_folder().glob("*.json")):
                break
            terminal.run_for(0.05)
        assert abandoned_walls() == []
        terminal.process.send_signal(signal.Signals[name])
        terminal.exit_status()
    assert abandoned_walls() == [{MIDDLE}]
