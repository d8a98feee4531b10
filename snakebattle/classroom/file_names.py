"""What the name of a file or folder tells: whose it is, or that it is an old version or a helper."""

import re

_OLD_WORDS = "old|bak|backup|copy|draft|test"
_TASK_WORDS = (
    "main|src|source|code|hw|homework|lab|snake|smart|auto|bot|game|solution|wheregonext|eat|move"
    "|task|part|step|project|bfs|dfs|astar|greedy|report|readme|final|new|version"
)
# These are also people's names or initials, so alone they do not make a file another's version.
_SHORT_TASK_WORDS = "ai|my|of|[a-z]"
_CHINESE_OLD_WORDS = "副本|备份|旧"
_CHINESE_TASK_WORDS = "贪吃蛇|智能蛇|作业|代码|实验|报告"

_STUDENT_NUMBER = re.compile(r"\d{5,}")
_DATE = re.compile(r"20\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_NOT_ABOUT_THE_OWNER = re.compile(
    rf"""
    (?<![a-z]) (?:my|ai)? (?:{_TASK_WORDS}|{_OLD_WORDS}|v(?=\d))++ (?:ai)? (?![a-z]) (?:\d{{1,2}}(?!\d))?
    | {_CHINESE_TASK_WORDS} | {_CHINESE_OLD_WORDS} | \(\d+\)
    """,
    re.VERBOSE,
)
_OLD_WORD = rf"(?:(?<![a-z])(?:{_OLD_WORDS})(?![a-z])|{_CHINESE_OLD_WORDS})"
_HELPER_NAME = re.compile(r"(?:^|[\W_])(?:util|helper|common|tool|lib)s?$", re.IGNORECASE)
_MOODLE_SUFFIX = re.compile(r"_assignsubmission_\w*$")


def owner_words(name: str) -> tuple[str, ...]:
    """Return the words that are not about the task or a version: `17001_Ann_snake_v2` gives 17001 and ann."""
    return tuple(_WORD.findall(_NOT_ABOUT_THE_OWNER.sub(" ", name.casefold())))


def is_task_name(name: str) -> bool:
    """Say whether any student might use this name, as with `main`, `snake_v2` or `a`.

    A name with a number and no word about the task, such as `12`, counts as one student's.
    """
    words = owner_words(name)
    if words == tuple(_WORD.findall(name.casefold())) and any(word.isdecimal() for word in words):
        return False  # Nothing in it is about the task, so the number may be a student's seat.
    return all(re.fullmatch(rf"{_SHORT_TASK_WORDS}|\d{{1,3}}", word) for word in words)


def is_old_version(name: str) -> bool:
    """Say whether the name marks an old version, as `ann_old` and `old_snake` do, and `Old Li` does not."""
    name = name.casefold()
    if re.search(rf"{_OLD_WORD}[\W\d_]*$", name):
        return True
    return bool(re.search(_OLD_WORD, name)) and is_task_name(_STUDENT_NUMBER.sub("", name))


def is_helper_name(name: str) -> bool:
    """Say whether this is a name for shared code, such as `util` or `my_helpers`."""
    return bool(_HELPER_NAME.search(name))


def student_number(name: str) -> str:
    """Return the name's first number of five digits or more, or "" if it has none."""
    found = _STUDENT_NUMBER.search(name)
    return found[0] if found else ""


def may_be_date(number: str) -> bool:
    """Say whether the number reads as a date, such as 20240915, which many students could share."""
    return bool(_DATE.fullmatch(number))


def is_moodle_folder(name: str) -> bool:
    """Say whether this is the name that Moodle gives to one student's folder."""
    return bool(_MOODLE_SUFFIX.search(name))


def without_moodle_suffix(name: str) -> str:
    """Return the name without the ending that Moodle adds to a hand-in."""
    return _MOODLE_SUFFIX.sub("", name)
