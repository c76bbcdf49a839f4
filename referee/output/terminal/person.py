"""A person in a seat."""

import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TextIO

from referee.base.text import plural, printable, quote
from referee.engine.logs.model import Log, Player, Result, Turn
from referee.engine.position import Position
from referee.engine.replay import walk
from referee.errors import RunError
from referee.games import IllegalMove
from referee.games.sides import seat_labels
from referee.output.terminal.game import event_lines
from referee.output.terminal.ink import Ink
from referee.runs.matches.one_game import OneGame

_LISTED_UNASKED = 40


class Person:
    """Shows the seat to move what it may know, and asks until it gives a legal move."""

    def __init__(self, ready: OneGame, screen: TextIO) -> None:
        self._ready = ready
        self._labels = seat_labels(ready.seat_names, ready.sides)
        self._screen = screen
        self._ink = Ink(screen)
        self._steps_shown: dict[int, int] = {}

    def __call__(self, seat: int, turns: Sequence[Turn]) -> str:
        position = self._catch_up(seat, turns)
        legal = position.state.legal()
        if position.game.legal_is_examples:
            self._say("These are only examples:")
        if listed := len(legal) <= _LISTED_UNASKED:
            self._list(legal)
        else:
            self._say(f"{plural(len(legal), 'move')}, such as {legal[0]}. Type ? to list them.")
        while True:
            text = self._read(self._labels[seat])
            if text in ("", "?", "help"):
                self._list(legal)
                listed = True
                continue
            # A bare number is a place only in a list that was shown, and whose moves are words.
            if text not in legal and (place := re.fullmatch(r"#?([0-9]{1,6})", text)):
                by_place = text[0] == "#" or (listed and not self._takes_numbers(legal))
                if by_place and 1 <= int(place[1]) <= len(legal):
                    text = legal[int(place[1]) - 1]
            try:
                return position.try_move(seat, text)
            except IllegalMove as error:
                self._say(f"{quote(text)} is not legal: {error}. Try again.", "bad")

    def _takes_numbers(self, legal: Sequence[str]) -> bool:
        return self._ready.game.legal_is_examples or any(map(str.isdigit, legal))

    def _catch_up(self, seat: int, turns: Sequence[Turn]) -> Position:
        ready = self._ready
        players = [Player(name) for name in ready.seat_names]
        so_far = Log(ready.game.name, players, ready.deal, list(turns), Result([], [], ""))
        so_far.options = ready.setup.options
        steps = []
        for step in walk(so_far, ready.game):
            steps.append(step)
            if step.number == len(turns):
                break
        position = steps[-1].position
        position.state.seat = seat
        lines = [""]
        for step in steps[self._steps_shown.get(seat, 0) :]:
            lines += event_lines(step, ready.seat_names, seat, self._ink)
        self._steps_shown[seat] = len(steps)
        picture = self._ink.picture(position.state.picture(seat))
        print(*lines, "", picture, "", sep="\n", file=self._screen)
        return position

    def _list(self, legal: Sequence[str]) -> None:
        entries = "  ".join(f"#{place}\N{NBSP}{move}" for place, move in enumerate(legal, 1))
        wrapped = textwrap.fill(entries, shutil.get_terminal_size().columns, break_on_hyphens=False)
        self._say(wrapped.replace("\N{NBSP}", " "))

    def _read(self, name: str) -> str:
        print(f"{printable(name)}, your move or its #: ", end="", file=self._screen, flush=True)
        line = ""
        try:
            line = sys.stdin.buffer.readline(4096).decode(errors="replace")
        finally:
            if not (line and sys.stdin.isatty()):
                print(file=self._screen)
        if not line:
            raise RunError("input ended before the game did")
        return line.strip()

    def _say(self, text: str, style: str = "") -> None:
        print(self._ink(text, style), file=self._screen)
