"""What the package declares and ships."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import tomlkit
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SETUPTOOLS = PYPROJECT["tool"]["setuptools"]


def test_every_package_is_listed():
    found = {
        ".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("snakebattle/**/__init__.py")
    }
    assert set(SETUPTOOLS["packages"]) == found | set(SETUPTOOLS["package-dir"])


def test_every_data_file_is_shipped():
    patterns = ["*.py", "*.pyc", ".*", *SETUPTOOLS["package-data"]["*"]]
    files = [path for top in ("snakebattle", "styles", "maps") for path in (ROOT / top).rglob("*")]
    assert [path for path in files if path.is_file() and not any(map(path.match, patterns))] == []


def test_the_sdist_has_no_tests():
    """setuptools would ship the files of this pattern, but not the conftest.py that they need."""
    assert list(ROOT.glob("tests/test*.py")) == []


def allowed_versions(name, requirements):
    [found] = [each for each in map(Requirement, requirements) if each.name == name]
    return found.specifier


def test_textual_is_capped_at_the_minor_version_that_the_tests_pin():
    allowed = allowed_versions("textual", PYPROJECT["project"]["dependencies"])
    [pin] = allowed_versions("textual", PYPROJECT["project"]["optional-dependencies"]["dev"])
    pinned = Version(pin.version)
    assert pinned in allowed
    assert f"{pinned.major}.{pinned.minor + 1}" not in allowed


def test_tomlkit_reads_the_toml_of_the_newest_python():
    """From Python 3.15, settings that load may be in TOML 1.1, and saving them must work too."""
    assert tomlkit.parse('keys = {\n  up = "i",\n}\nescape = "\\e"') == {
        "keys": {"up": "i"},
        "escape": "\x1b",
    }


def test_the_tests_for_the_lowest_versions_exist():
    named = re.findall(r"(tests/\S+\.py)(?:::(\w+))?", (ROOT / ".ci/lowest-versions").read_text())
    assert named
    for file, function in named:
        assert f"def {function}" in (ROOT / file).read_text(encoding="utf-8")


def test_the_api_needs_no_textual():
    code = "import sys, snakebattle; snakebattle.battlesnake.advance; print('textual' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.skipif(sys.platform == "win32", reason="grimp does not load under Wine")
def test_no_circle_of_imports_runs_through_an_init_file():
    """import-linter finds every other circle, but compares only siblings. grimp is its graph."""
    import grimp

    graph = grimp.build_graph("snakebattle", cache_dir=None)
    assert [
        (package, imported)
        for package in filter(graph.find_children, graph.modules)
        for imported in graph.find_modules_directly_imported_by(package)
        if graph.chain_exists(importer=imported, imported=package)
    ] == []
