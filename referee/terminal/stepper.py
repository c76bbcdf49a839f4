"""Shows screens one after another, or one at a time by key."""

import os
import re
import sys
import termios
import tty
from collections.abc import Iterable

from referee.terminal.ink import has_colour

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
    if not (by_key and sys.stdin.isatty() and sys.stdout.isatty()):
        for screen in screens:
            print(screen)
        return
    pages = list(screens)
    enter, clear, leave = (_ENTER, _CLEAR, _LEAVE) if has_colour(sys.stdout) else ("", "\n", "")
    keyboard = sys.stdin.fileno()
    settings = termios.tcgetattr(keyboard)
    try:
        tty.setcbreak(keyboard, termios.TCSANOW)
        print(enter, end="")
        _step_through(pages, keyboard, clear)
    finally:
        print(leave, end="", flush=True)
        termios.tcsetattr(keyboard, termios.TCSADRAIN, settings)


def _step_through(pages: list[str], keyboard: int, clear: str) -> None:
    page = 0
    print(f"{clear}{pages[page]}\n{_HELP}", flush=True)
    while typed := os.read(keyboard, 1024).decode(errors="ignore"):
        for key in re.findall(r"\x1b\[[0-9;]*.|\x1bO.|.", typed, re.DOTALL):
            if key in ("q", "Q", "\x1b", "\x04"):
                return
            page = max(0, min(len(pages) - 1, page + _MOVES.get(key.removeprefix("\x1b"), 0)))
            print(f"{clear}{pages[page]}\n{_HELP}", flush=True)
