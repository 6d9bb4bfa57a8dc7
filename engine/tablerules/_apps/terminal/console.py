"""The keyboard and the screen.

prompt_toolkit runs in a thread of its own for the whole session. So the screen stays up while a bot thinks, a race can
be lost in the middle of a word, and a window that is resized is drawn again at once.
"""

from __future__ import annotations

import _thread
import locale
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, Float, FloatContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.output import ColorDepth, Output, create_output

from tablerules._apps.terminal.draw import Painter
from tablerules._apps.terminal.pieces import ASCII, UNICODE, Block
from tablerules._base.text import printable


@dataclass(frozen=True, eq=False)
class Picture:
    """What is on the screen. `draw` is given the width and height, and the line that a page is scrolled to."""

    draw: Callable[[int, int, int], Block]
    prompt: str = ""
    tip: str = ""
    completions: Sequence[str] = ()
    history: InMemoryHistory = field(default_factory=InMemoryHistory)
    last_line: Callable[[int, int], int] | None = None
    """How far it can be scrolled, if it is a page."""


def painter() -> Painter:
    """A `Painter` that suits this terminal: ASCII if it can't show Unicode, and no colour under `NO_COLOR`."""
    # Python itself speaks UTF-8 in the C locale, whatever the terminal does.
    plain = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX") and not os.environ.get("LC_ALL")
    try:
        for encoding in (sys.stdout.encoding, "utf-8" if os.name == "nt" else locale.getencoding()):
            "".join(vars(UNICODE).values()).encode(encoding)
    except (UnicodeError, LookupError):
        plain = True
    return Painter(ASCII if plain else UNICODE, colour=not os.environ.get("NO_COLOR"))


def console_output() -> Output | None:
    """The output for prompt_toolkit, or None if there is no screen to draw on.

    On Windows, `NUL` and some shells' windows only claim to be terminals.
    """
    try:
        return create_output(sys.stdout)
    except Exception:  # The class that prompt_toolkit raises can't be imported on any other system.
        return None


class Terminal(Completer):
    """The full-screen display and its input line. The main thread calls `show` and `read`; another runs the UI."""

    def __init__(self, output: Output) -> None:
        self.painter = painter()
        self.scroll = 0
        self._frame = Picture(lambda *_: [])
        self._lines: queue.SimpleQueue[str | BaseException] = queue.SimpleQueue()
        self._stopping = False
        self._up = threading.Event()
        self._painted = lru_cache(maxsize=1)(self._paint)
        self._buffer = Buffer(completer=self, multiline=False, accept_handler=self._accept)
        prompt = BeforeInput(lambda: [("bold", f" {self.painter.legible(printable(self._frame.prompt))}> ")])
        tip = AfterInput(lambda: [] if self._buffer.text else [("fg:ansibrightblack", f" {self._tip()}")])
        picture = FormattedTextControl(lambda: self._painted(self._frame, *self.size(), self.scroll))
        line = Window(BufferControl(self._buffer, [prompt, tip]), height=1)
        rows = HSplit([Window(picture, dont_extend_height=True), line, Window()])
        choices = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        self._app: Application[None] = Application(
            Layout(FloatContainer(rows, [choices]), line),
            key_bindings=self._keys(),
            full_screen=True,
            color_depth=None if self.painter.colour else ColorDepth.MONOCHROME,
            output=output,
        )
        self._thread = threading.Thread(target=self._run, daemon=True)

    def _tip(self) -> str:
        return self.painter.legible(printable(self._frame.tip))

    def _run(self) -> None:
        try:
            self._app.run(pre_run=self._up.set, handle_sigint=False, set_exception_handler=False)
        except Exception as error:
            self._lines.put(EOFError() if isinstance(error, OSError) else error)
        finally:
            self._up.set()

    def close(self) -> None:
        self._stopping = True
        self._soon(lambda: None if self._app.is_done else self._app.exit())
        if self._thread.ident is not None:
            self._thread.join(5)

    def _soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has closed, as it does when the terminal goes away.
            if loop := self._app.loop:
                loop.call_soon_threadsafe(action)

    def size(self) -> tuple[int, int]:
        """The width and height of the room above the prompt."""
        size = self._app.output.get_size()
        return max(10, size.columns), max(3, size.rows - 1)

    def _paint(self, frame: Picture, width: int, height: int, scroll: int) -> ANSI:
        try:
            return ANSI(self.painter.ansi(frame.draw(width, height, scroll)))
        except Exception as error:  # In this thread it would only freeze the screen.
            self._lines.put(error)
            return ANSI("")

    def show(self, frame: Picture) -> None:
        """Put a picture on the screen. The first call starts the UI thread."""
        if self._thread.ident is None:
            self._frame, self._buffer.history = frame, frame.history
            self._thread.start()
            self._up.wait()
            if sys.platform != "win32":  # Only the main thread is told of a resize.
                signal.signal(signal.SIGWINCH, lambda *_: self._app.invalidate())

        def swap() -> None:
            if frame.history is not self._frame.history:
                self._buffer.history = frame.history
                self._buffer.reset(self._buffer.document)
            self._frame = frame
            self._app.invalidate()

        self._soon(swap)

    def read(self, seconds: float | None = None) -> str | None:
        """The next line typed, or None if the time runs out first."""
        while True:
            try:
                # Windows can't interrupt a wait that has no end.
                line = self._lines.get(timeout=1 if seconds is None else max(0, seconds))
            except queue.Empty:
                if seconds is None:
                    continue
                return None
            if isinstance(line, BaseException):
                raise line
            return " ".join(line.split())

    def forget_typing(self) -> None:
        """Drop what was typed for a screen that has gone."""
        self._soon(self._buffer.reset)
        while self.read(0) is not None:
            pass

    def _accept(self, buffer: Buffer) -> bool:
        self._lines.put(buffer.text)
        return False

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for each in dict.fromkeys(self._frame.completions):
            if each.casefold().startswith(typed.lstrip().casefold()):
                yield Completion(each, -len(typed), self.painter.legible(printable(each)))

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        def interrupt(event: KeyPressEvent) -> None:
            if not self._stopping:
                self._stopping = True
                _thread.interrupt_main()
                self._lines.put(KeyboardInterrupt())

        @keys.add("c-d", filter=Condition(lambda: not self._buffer.text))
        def leave(event: KeyPressEvent) -> None:
            self._lines.put(EOFError())

        def scroller(lines: int, pages: int) -> Callable[[KeyPressEvent], None]:
            def scroll(event: KeyPressEvent) -> None:
                width, height = self.size()
                last = self._frame.last_line(width, height) if self._frame.last_line else 0
                self.scroll = max(0, min(last, min(last, self.scroll) + lines + pages * (height - 2)))

            return scroll

        paging = Condition(lambda: self._frame.last_line is not None and not self._buffer.text)
        for key, by in {"up": (-1, 0), "down": (1, 0), "pageup": (0, -1), "pagedown": (0, 1), " ": (0, 1)}.items():
            keys.add(key, filter=paging)(scroller(*by))
        return keys
