"""Shows a game's screens, either all in a row or one at a time by key."""

import os
import re
import shutil
import sys
import termios
import tty
from collections.abc import Iterable

from referee.output.terminal.style import Styler, has_colour

_FAR = 10**9
_MOVES = {
    **dict.fromkeys(("[C", "OC", "[B", "OB", " ", "\n", "\r", "n", "l", "j"), 1),
    **dict.fromkeys(("[D", "OD", "[A", "OA", "\x7f", "\b", "p", "b", "h", "k"), -1),
    **dict.fromkeys(("[H", "OH", "[1~", "g"), -_FAR),
    **dict.fromkeys(("[F", "OF", "[4~", "G"), _FAR),
    "[6~": 10,
    "[5~": -10,
}
_HELP = "→ or space: next   ←: back   Home, End   q: quit"
_ENTER, _CLEAR, _LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[H\x1b[2J", "\x1b[?25h\x1b[?1049l"


def show(screens: Iterable[str], by_key: bool) -> None:
    """Print the screens. With `by_key`, and on a terminal, let the user step through them."""
    if not (by_key and sys.stdin.isatty() and sys.stdout.isatty()):
        for screen in screens:
            print(screen)
        return
    *pages, ending = screens
    if pages and _fits(whole := f"{pages[-1]}\n{ending}"):
        pages[-1] = whole
    else:
        pages.append(ending)
    enter, clear, leave = (_ENTER, _CLEAR, _LEAVE) if has_colour(sys.stdout) else ("", "\n\n", "")
    keyboard = sys.stdin.fileno()
    settings = termios.tcgetattr(keyboard)
    try:
        tty.setcbreak(keyboard, termios.TCSANOW)
        print(enter, end="")
        _step_through(pages, keyboard, clear)
    finally:
        print(leave, end="" if leave else "\n", flush=True)
        termios.tcsetattr(keyboard, termios.TCSADRAIN, settings)


def _fits(page: str) -> bool:
    """Say whether the terminal has room for a page and the line of help."""
    columns, rows = shutil.get_terminal_size()
    lines = re.sub(r"\x1b\[[0-9;]*m", "", page).split("\n")
    return sum(max(1, -(-len(line) // columns)) for line in lines) < rows


def _draw(page: str, clear: str) -> None:
    if not _fits(page):
        page = "\n".join(filter(None, page.split("\n")))
    print(f"{clear}{page}\n{Styler(sys.stdout)(_HELP, 'dim')}", end="", flush=True)


def _step_through(pages: list[str], keyboard: int, clear: str) -> None:
    page = 0
    _draw(pages[page], clear)
    while typed := os.read(keyboard, 1024).decode(errors="ignore"):
        for key in re.findall(r"\x1b\[[0-9;]*.|\x1bO.|.", typed, re.DOTALL):
            if key in ("q", "Q", "\x1b", "\x04"):
                return
            page = max(0, min(len(pages) - 1, page + _MOVES.get(key.removeprefix("\x1b"), 0)))
            _draw(pages[page], clear)
