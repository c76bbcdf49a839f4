"""Shows progress: a live bar on a terminal, and a plain line now and then anywhere else."""

import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from referee.base.text import printable
from referee.output.terminal.style import has_colour

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_PER_FRAME = 0.25
_SECONDS_PER_LINE = 15.0
# How long a count stays out of sight, so that a quick command shows and imports nothing.
_SECONDS_TO_FIRST_FRAME = 0.5
_SECONDS_TO_FIRST_LINE = 2.0


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
    from rich.table import Column

    return Progress(
        BarColumn(bar_width=16),
        TextColumn("{task.fields[count]}"),
        TimeRemainingColumn(compact=True),
        TextColumn("{task.description}", markup=False, table_column=Column(ratio=1, no_wrap=True)),
        console=Console(stderr=True, emoji=False),
        auto_refresh=False,
        transient=True,
        expand=True,
        redirect_stdout=False,
    )


class ProgressBar:
    """A progress bar on stderr.

    It draws only when `show` is called, since a thread would stop workers from being forked.
    """

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._live = has_colour(sys.stderr)
        self._next = time.monotonic() + (0 if self._live else _SECONDS_PER_LINE)

    def due(self) -> bool:
        """Say whether it is time to `show` again. This is cheap enough to ask after every game."""
        return time.monotonic() >= self._next

    def show(self, games: int, total: int | None, text: str, unit: str = "games") -> None:
        """Show that `games` of `total` are done, followed by `text`."""
        self._next = time.monotonic() + (_SECONDS_PER_FRAME if self._live else _SECONDS_PER_LINE)
        count = f"{games:,}" + ("" if total is None else f"/{total:,}")
        if not self._live:
            self.say(f"{count} {unit}  {text}")
            return
        if self._bar is None:
            self._bar = _new_bar()
            self._bar.add_task("", total=total, completed=games, count=count)
            self._bar.start()
        # The terminal echoes ^C after the bar. On a full line it would wrap, and the bar stay.
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        self._bar.console.width = max(20, columns - 3)
        task, text = self._bar.task_ids[0], printable(text)
        self._bar.update(task, completed=games, total=total, description=text, count=count)
        self._bar.refresh()

    def counter(self, text: str, unit: str = "games") -> Callable[[int, int], None]:
        """Return a function that shows how many of a total are done, once the work proves long."""
        wait = _SECONDS_TO_FIRST_FRAME if self._live else _SECONDS_TO_FIRST_LINE
        self._next = time.monotonic() + wait

        def count(done: int, total: int) -> None:
            if self.due():
                self.show(done, total, text, unit)

        return count

    def say(self, message: str) -> None:
        """Print a line, above the bar if there is one."""
        print(printable(message), file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Take the bar away. The next `show` starts a new one, with its own time left."""
        if self._bar:
            self._bar.stop()
            self._bar = None
