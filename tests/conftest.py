import compileall
import gc
import socket
from pathlib import Path

import pytest
from hypothesis import settings
from textual.css import stylesheet

import snakebattle
from snakebattle.cli.main import main

settings.register_profile("quick", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("quick")


def pytest_configure():
    """As an install does. With PYTHONDONTWRITEBYTECODE, each child process would compile the game again."""
    compileall.compile_dir(Path(snakebattle.__file__).parent, quiet=2)


def pytest_collection_finish():
    """As the game itself does. Otherwise the screens' tests spend much of their time looking for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def styles_parsed_once():
    """Let the tests' apps share their parsed styles. Each would otherwise parse the same files again."""
    parse, parsed = stylesheet.parse, {}

    def parse_once(*arguments, variable_tokens, **options):
        variables = [[token.value for token in tokens] for tokens in variable_tokens.values()]
        key = repr((arguments, variables, options))
        if key not in parsed:
            parsed[key] = list(parse(*arguments, variable_tokens=variable_tokens, **options))
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stylesheet, "parse", parse_once)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder of its own."""
    monkeypatch.setenv("SNAKEBATTLE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    return tmp_path / "home"


@pytest.fixture
def shared_cache(home, tmp_path_factory, monkeypatch):
    """Give the tests that compile C one data folder between them, so that the host is compiled once."""
    monkeypatch.setenv("SNAKEBATTLE_HOME", str(tmp_path_factory.getbasetemp() / "compiled"))


@pytest.fixture
def one_compiler(shared_cache, monkeypatch):
    """Try a C file in only the first way, since one that does not compile would be tried in five."""
    from snakebattle.players.c.hosting import compiler

    find_all = compiler.find_compilers
    monkeypatch.setattr(compiler, "find_compilers", lambda path: find_all(path)[:1])


@pytest.fixture
def open_positions_only(monkeypatch):
    """Ask a function in only four of the small positions, for a test that is about something else."""
    from snakebattle.players.trials import TrialKind, all_trials

    trials = [each for each in all_trials() if each.kind is TrialKind.OPEN]
    for module in ("classroom.checks", "players.c.reading.conventions"):
        monkeypatch.setattr(f"snakebattle.{module}.all_trials", lambda: trials)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No test reaches beyond this machine. A host listens on loopback, in a child process too."""
    monkeypatch.setenv("SNAKEBATTLE_ADDRESS", "127.0.0.1")

    def guarded(method):
        def call(self, address):
            if self.family in (socket.AF_INET, socket.AF_INET6):
                assert address[0] in ("127.0.0.1", "::1", "localhost"), f"{address} is not loopback"
            return method(self, address)

        return call

    for name in ("bind", "connect"):
        monkeypatch.setattr(socket.socket, name, guarded(getattr(socket.socket, name)))


@pytest.fixture
def cli(capfd):
    """Run the command line in this process. Gives the exit status, stdout and stderr."""

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code or 0
        return status, *capfd.readouterr()

    return run
