"""snakebattle in a real pseudo-terminal, for tests, benchmarks and screenshots."""

import os
import select
import subprocess
import sys
from time import monotonic, sleep
from unittest import SkipTest

import pyte

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

SNAKEBATTLE = (sys.executable, "-m", "snakebattle")
UP, DOWN, RIGHT, LEFT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"
CURSOR_HOME = b"\x1b[1;1H"
"""Each of Textual's updates ends with it."""
LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


WHERE_IS_THE_CURSOR, CURSOR_REPORT = b"\x1b[6n", "\x1b[1;1R"


class _Screen(pyte.Screen):
    def report_device_status(self, *args, **kwargs):
        pass


class Terminal:
    def __init__(self, *arguments, size=(80, 24), program=SNAKEBATTLE, emulate=True, **environment):
        """Without `emulate`, output is only collected, which keeps the reader's cost out of a benchmark."""
        if sys.platform == "win32":
            raise SkipTest("Windows has no pseudo-terminal")
        self.screen = _Screen(*size)
        self.output = bytearray()
        self.bytes_a_second = None
        """Set this to read as slowly as a poor link."""
        self.answers = True
        """Whether it says where its cursor is when asked, as real terminals do."""
        self._stream = pyte.ByteStream(self.screen) if emulate else None
        self._last_bytes, self._link_free_at = b"", 0
        self.master, self._slave = pty.openpty()
        self.resize(*size)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def restored(self):
        ending = self.output[self.output.rfind(b"\x1b[?1049h") :]
        cooked = termios.tcgetattr(self._slave) == self._modes
        return cooked and LEAVE_ALTERNATE_SCREEN in ending and SHOW_CURSOR in ending

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.master, (rows, columns))

    def type(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """The next output, or nothing if none comes in time."""
        if not select.select([self.master], [], [], max(0, timeout))[0]:
            return b""
        chunk = os.read(self.master, 64 if self.bytes_a_second else 1 << 16)
        if self.bytes_a_second:
            # By a deadline, so that oversleeping does not slow the link further.
            self._link_free_at = (
                max(self._link_free_at, monotonic() - 0.02) + len(chunk) / self.bytes_a_second
            )
            sleep(max(0, self._link_free_at - monotonic()))
        self.output += chunk
        # A question may be split between two reads.
        unanswered = self._last_bytes + chunk
        self._last_bytes = unanswered[1 - len(WHERE_IS_THE_CURSOR) :]
        if self.answers and WHERE_IS_THE_CURSOR in unanswered:
            self.type(CURSOR_REPORT * unanswered.count(WHERE_IS_THE_CURSOR))
        if self._stream:
            # pyte does not know the sequence that ends the kitty keyboard protocol.
            self._stream.feed(chunk.replace(b"\x1b[<u", b""))
        return chunk

    def run_for(self, seconds):
        end = monotonic() + seconds
        while monotonic() < end:
            self.read(end - monotonic())

    def expect(self, text, timeout=30):
        end = monotonic() + timeout
        while text not in self.text if self._stream else text.encode() not in self.output:
            assert monotonic() < end, f"{text!r} never showed:\n{self.text}"
            self.read(0.05)

    def exit_status(self, timeout=30):
        end = monotonic() + timeout
        while self.read(0.05) or self.process.poll() is None:
            assert monotonic() < end, f"still running:\n{self.text}"
        return self.process.returncode
