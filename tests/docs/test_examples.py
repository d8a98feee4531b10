"""The manual's commands and examples run as written, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from snakebattle.storage.keymap import ACTIONS
from snakebattle.storage.settings import load_settings
from tests.outside import needs_compiler

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These need a server or another program, or a game that was played on screen.
NOT_ALONE = re.compile(r"http://| serve |(replay|review)( game\.jsonl| *$| +#)")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [line for line in lines if line.startswith("snakebattle") and not NOT_ALONE.search(line)]


@needs_compiler
@pytest.mark.parametrize("page", [*filter(commands, PAGES)], ids=lambda page: page.name)
def test_the_commands_run(page, cli, tmp_path, monkeypatch):
    for folder in ("docs/positions", "maps"):
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=shutil.copy)
    monkeypatch.chdir(tmp_path)
    for command in commands(page):
        command, _, destination = command.partition(" > ")
        status, output, errors = cli(*shlex.split(command, comments=True)[1:])
        if destination:
            Path(destination).write_text(output, "utf-8")
        # A command for the screen has checked all its arguments by the time that it asks for one.
        assert status == 0 or "needs a terminal" in errors, f"{command}\n{errors}"


@pytest.mark.parametrize(
    ("page", "output"),
    [("README.md", "[0, 4]\n"), ("docs/architecture.md", "2 wall\n"), ("docs/bots.md", "")],
)
def test_the_python_runs(page, output, capsys):
    for code in blocks(ROOT / page, "python"):
        exec(code, {})
    assert capsys.readouterr().out == output


def test_the_settings_example_loads_and_every_action_is_named(home):
    page = ROOT / "docs/formats.md"
    home.mkdir()
    (home / "settings.toml").write_text(blocks(page, "toml")[0])
    assert load_settings().keys["restart"] == "f5"
    assert [action for action in ACTIONS if f"`{action}`" not in page.read_text("utf-8")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
