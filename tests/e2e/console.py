"""The program in a terminal of its own, as after a double-click."""

import contextlib
import fcntl
import os
import pty
import re
import select
import struct
import termios
import time
import tty

from product import WINDOWS


class Console:
    def __init__(self, mitibench, *arguments, **options):
        self.screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 500, 160, 0, 0))
        if WINDOWS:  # Wine edits lines itself, but may not yet have said so when a key comes.
            tty.setraw(terminal)
        self.process = mitibench.start(
            *arguments, stdin=terminal, stdout=terminal, stderr=terminal, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0), **options)
        os.close(terminal)
        self.raw = b""
        self.answered = 0

    @property
    def text(self):
        """What was shown, without escapes and with single spaces."""
        shown = re.sub(r"\x1b\[\d*C", " ", self.raw.decode(errors="replace"))
        return " ".join(re.sub(r"\x1b(\[[?\d;]*[A-Za-z]|\].*?\x07)", "", shown).split())

    def read(self):
        """Returns whether the terminal is still open."""
        try:
            if select.select([self.screen], [], [], 0.1)[0]:
                self.raw += os.read(self.screen, 65536)
        except OSError:  # Linux reports the end of a terminal as an error.
            return False
        return True

    def expect(self, words):
        """Waits for words that come after the last question that was answered."""
        deadline = time.monotonic() + 120
        while words not in self.text[self.answered:]:
            assert self.read() and time.monotonic() < deadline, f"no {words!r} in {self.text!r}"
        return self

    def answer(self, question, keys):
        self.expect(question)
        self.answered = self.text.index(question, self.answered) + len(question)
        os.write(self.screen, keys.encode() + b"\r")
        return self

    def wait(self):
        deadline = time.monotonic() + 120
        while self.read() and self.process.poll() is None:
            assert time.monotonic() < deadline, self.text
        os.close(self.screen)
        return self.process.wait(60)

    def close(self):
        """Closes the window."""
        os.close(self.screen)
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()
        self.process.wait(60)
