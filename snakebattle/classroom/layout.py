"""Working out which files belong to which student, from how the folders are laid out.

A folder is either one student's or a group, which holds several students. A class is a group too.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from snakebattle.classroom import file_names
from snakebattle.classroom.hand_ins import LEFTOVER, OUR_FEEDBACK, UNREAD_REPORT, Entry
from snakebattle.classroom.zips import OUTSIDE
from snakebattle.players.roster import BOT_SUFFIXES

OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
HEADER_SUFFIXES = (".h", ".hpp")
_MAX_NAMES_IN_A_NOTE = 4


class HandIn(NamedTuple):
    """One student's name, and all the files that they have handed in."""

    name: str
    files: list[Entry]
    folder: Entry | None = None
    """This is None if the files lie loose among those of other students."""


@dataclass
class Layout:
    """A class's files, sorted into each student's hand-in and those that belong to nobody."""

    hand_ins: list[HandIn] = field(default_factory=list)
    unowned: list[Entry] = field(default_factory=list)
    """These files are no student's."""
    doubts: dict[tuple[str, int], list[str]] = field(default_factory=dict)
    """These names could be read otherwise. The key has the reading taken, and the depth for the other."""

    def notes(self) -> list[str]:
        """Return a sentence for each way in which the folders could have been read otherwise."""
        notes = []
        for (reading, depth), names in self.doubts.items():
            listed = ", ".join(names[:_MAX_NAMES_IN_A_NOTE])
            if len(names) > _MAX_NAMES_IN_A_NOTE:
                listed += f" and {len(names) - _MAX_NAMES_IN_A_NOTE} more"
            notes.append(f"Read as {reading}: {listed}. If that is wrong, add --student-depth {depth}.")
        return notes


def find_layout(entries: Sequence[Entry], student_depth: int | None) -> Layout:
    """Divide the entries among students. They are at depth 0, what they hold is at depth 1, and so on.

    With a `student_depth`, each folder at that depth is a student's. Without it, the names decide.
    """
    layout = Layout()
    _divide(layout, entries, 0, student_depth)
    return layout


def _divide(layout: Layout, entries: Sequence[Entry], depth: int, student_depth: int | None) -> None:
    """Add to the layout the students among these entries, which lie side by side at this depth."""
    folders = [entry for entry in entries if entry.children is not None]
    is_alone = len(_folders_and_sources(entries)) == 1
    if student_depth is not None:
        groups = folders if depth < student_depth else []
    elif is_alone or (depth == 0 and len(folders) == 1):
        groups = [folder for folder in folders if _is_whole_class(folder, depth)]
    else:
        groups = _find_groups(folders, depth)
        if groups and depth > 0:
            layout.doubts.setdefault(("several students each", depth), []).extend(map(_shown, groups))

    for folder in folders:
        if folder in groups:
            # A member that could not be unpacked is listed under its zip, however deep it lay.
            children = folder.children or []
            layout.unowned += [child for child in children if child.path == folder.path]
            _divide(layout, [each for each in children if each.path != folder.path], depth + 1, student_depth)
            continue
        name = file_names.without_moodle_suffix(folder.name)
        layout.hand_ins.append(HandIn(name, folder.files(), folder))
        if student_depth is None and len(_current_solutions(folder)) > 1 and _owners(folder):
            inner_depth = depth + len(_nested_folders(folder))
            layout.doubts.setdefault(("one student each", inner_depth), []).append(name)

    files = [entry for entry in entries if entry.children is None]
    _divide_loose_files(layout, files, depth, join_versions=student_depth is None and depth > 0)


def _shown(entry: Entry) -> str:
    """Return the entry's path as the teacher knows it."""
    return str(entry.shown)


def _folders_and_sources(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries that are folders, zips or source files, which leaves out reports."""
    return [each for each in entries if each.children is not None or (each.is_source and not each.is_report)]


def _nested_folders(folder: Entry) -> list[Entry]:
    """Return the folder and, while the last one holds no source and only one folder, that folder too."""
    inner = _folders_and_sources(folder.children or [])
    if len(inner) == 1 and inner[0].children is not None:
        return [folder, *_nested_folders(inner[0])]
    return [folder]


def _with_solutions(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries that are or hold a solution. Reports count only where there is nothing else."""
    found = [entry for entry in entries if any(file.likeness for file in entry.files())]
    return [entry for entry in found if not entry.is_report] or found


def _current_solutions(folder: Entry) -> list[Entry]:
    """Return the entries in the innermost folder that are or hold a solution, and are not marked as old."""
    found = _with_solutions(_nested_folders(folder)[-1].children or [])
    return [entry for entry in found if not file_names.is_old_version(entry.name)]


def _owners(folder: Entry) -> set[tuple[str, ...]]:
    """Return the different people, other than the folder's own, that its solutions may be named after."""
    names = [entry.name for entry in _current_solutions(folder) if not file_names.is_task_name(entry.name)]
    own_words = set(file_names.owner_words(folder.name))
    return {words for words in map(file_names.owner_words, names) if not own_words.issuperset(words)}


def _has_several_student_numbers(folder: Entry) -> bool:
    """Say whether the sources in the folder, or the folders that hold them, name several student numbers."""
    inner = _folders_and_sources(_nested_folders(folder)[-1].children or [])
    numbers = {
        file_names.student_number(each.name) for each in inner if any(f.is_source for f in each.files())
    }
    return sum(1 for number in numbers if number and not file_names.may_be_date(number)) > 1


def _holds_several_students(folder: Entry, depth: int) -> bool:
    """Say whether the folder looks like a group, judging by the names in it alone.

    It does if it holds sources with several student numbers, or several solutions that are named after two
    people or more. At `depth` 0, where the teacher has named the folder, one person is enough. A Moodle
    folder is always one student's.
    """
    if file_names.is_moodle_folder(folder.name):
        return False
    # A folder that the teacher has named is more likely to be a class than one found inside another.
    owners_needed = 1 if depth == 0 else 2
    has_owners = len(_current_solutions(folder)) > 1 and len(_owners(folder)) >= owners_needed
    return has_owners or _has_several_student_numbers(folder)


def _find_groups(folders: Sequence[Entry], depth: int) -> list[Entry]:
    """Return those of the folders that are groups. Folders that lie side by side tend to be of one kind.

    If most look like one student's, only those with several student numbers count. If at least half are
    groups, so is any other that may be a small one.
    """
    groups = [folder for folder in folders if _holds_several_students(folder, depth)]
    # A name that comes up in several folders is the task's, and no student's.
    uses = Counter(owner for folder in folders for owner in _owners(folder))
    clearly_students = [
        folder
        for folder in folders
        if _current_solutions(folder) and all(uses[owner] > 1 for owner in _owners(folder))
    ]
    if 2 * len(clearly_students) > len(folders):
        return [folder for folder in groups if _has_several_student_numbers(folder)]
    if 2 * len(groups) >= len(folders):
        groups += [folder for folder in folders if folder not in groups and _may_be_small_group(folder)]
    return groups


def _may_be_small_group(folder: Entry) -> bool:
    """Say whether the folder holds a source that may be named after a student, and no old version."""
    children = folder.children or []
    names = [entry.name for entry in children if entry.is_source and not entry.is_report]
    has_owner = any(
        not file_names.is_task_name(name) and not file_names.is_helper_name(name) for name in names
    )
    has_old_version = any(map(file_names.is_old_version, names))
    return has_owner and not has_old_version and not file_names.is_moodle_folder(folder.name)


def _is_whole_class(folder: Entry, depth: int) -> bool:
    """Say whether a folder that has no other beside it is a class, and not one student's.

    At `depth` 0 it is, unless its one solution has a name such as `main` and nothing in it has a student
    number. Deeper down, it must also hold its solutions in folders, or look like a group.
    """
    children = folder.children or []
    inner = _folders_and_sources(children)
    solutions = _with_solutions(children)
    has_number = any(file_names.student_number(entry.name) for entry in inner)
    if len(solutions) == 1 and file_names.is_task_name(solutions[0].name) and not has_number:
        return False
    if depth == 0:
        return True
    if file_names.is_moodle_folder(folder.name):
        return False
    has_only_folders = bool(solutions) and not any(entry.is_source for entry in children)
    return has_only_folders or _holds_several_students(folder, 0)


def _divide_loose_files(layout: Layout, files: Sequence[Entry], depth: int, *, join_versions: bool) -> None:
    """Add to the layout the students whose files lie side by side, and not in folders of their own.

    With `join_versions`, sources with the same student number and owner's name are one hand-in. Files that
    stand for no new student go to `layout.unowned`.
    """
    headers = {file.name for file in files if file.shown.suffix.lower() in HEADER_SUFFIXES}
    by_owner: dict[Entry | tuple[str, ...], list[Entry]] = {}
    others = []
    for file in files:
        is_helper = not file.likeness and (file.name in headers or file_names.is_helper_name(file.name))
        if not file.is_source or file.is_report or is_helper:
            others.append(file)
        elif join_versions and file_names.student_number(file.name):
            by_owner.setdefault(file_names.owner_words(file.name), []).append(file)
        else:  # Without a number, `snake(1).c` may be anybody's.
            by_owner[file] = [file]
    for versions in by_owner.values():
        name = min((file.name for file in versions), key=len)
        layout.hand_ins.append(HandIn(name, versions))
        if len(versions) > 1:
            layout.doubts.setdefault(("one student's versions", depth), []).extend(map(_shown, versions))

    # Of a student's report with code and a picture, the report must be the one that makes the row.
    for file in sorted(others, key=lambda file: not file.is_report):
        if _stands_for_a_student(file, depth) and not any(_is_theirs(file, each) for each in layout.hand_ins):
            layout.hand_ins.append(HandIn(file.name, [file]))
        else:
            layout.unowned.append(file)


def _stands_for_a_student(file: Entry, depth: int) -> bool:
    """Say whether a file that is no plain source shows that a student exists, as `17002.docx` does."""
    if file.is_report or file.problem == UNREAD_REPORT:
        return depth == 0 or not file_names.is_task_name(file.name)  # `lab.md` may be the teacher's.
    if file.is_source or file.problem in (LEFTOVER, OUTSIDE, OUR_FEEDBACK):
        return False
    suffix = file.shown.suffix.lower()
    is_unreadable_folder = bool(file.problem) and not suffix
    is_unusable_code = suffix in (".zip", *BOT_SUFFIXES, *OTHER_ARCHIVES)
    return is_unusable_code or is_unreadable_folder or bool(file_names.student_number(file.name))


def _is_theirs(file: Entry, hand_in: HandIn) -> bool:
    """Say whether the file is named after the student of this hand-in."""
    words, their_words = file_names.owner_words(file.name), file_names.owner_words(hand_in.name)
    number = file_names.student_number(file.name)
    if number and not file_names.may_be_date(number):
        return number in their_words
    return file.name == hand_in.name or (bool(words) and words == their_words)
