"""Prints what bots were sent and what they wrote."""

import sys
from collections.abc import Sequence

from referee.base.text import printable
from referee.output.terminal.style import Styler

_STYLES = {">": "dim", "<": "bold", "!": "cool"}
_LONGEST_SHOWN = 4096
_LAST_LINES = 12


class TrafficPrinter:
    """Prints each line: `>` to a bot, `<` from it, and `!` from its stderr."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = [printable(name) for name in names]
        self._unfinished: dict[tuple[int, str], bytes] = {}
        self._ink = Styler(sys.stderr)

    def __call__(self, seat: int, direction: str, data: bytes) -> None:
        *lines, rest = (self._unfinished.get((seat, direction), b"") + data).split(b"\n")
        self._unfinished[seat, direction] = rest[:_LONGEST_SHOWN]
        for line in lines:
            self._print(seat, direction, line)

    def finish(self) -> None:
        """Print any output that did not end in a newline."""
        for (seat, direction), rest in self._unfinished.items():
            if rest:
                self._print(seat, direction, rest + b"  (no newline)")

    def _print(self, seat: int, direction: str, line: bytes) -> None:
        name = self._names[seat].rjust(max(map(len, self._names)))
        text = line[:_LONGEST_SHOWN].decode(errors="replace").rstrip("\r")
        print(name, self._ink(f"{direction} {text}", _STYLES[direction]), file=sys.stderr)


def print_last_stderr(name: str, said: bytes) -> None:
    """Print the last lines of a bot's stderr, if it wrote any."""
    if lines := said.decode(errors="replace").rstrip().splitlines()[-_LAST_LINES:]:
        styler = Styler(sys.stderr)
        print(
            styler(f"The last lines that {printable(name)} wrote to stderr:", "bold"),
            file=sys.stderr,
        )
        for line in lines:
            print(styler(f"  │ {line[:300]}"), file=sys.stderr)
