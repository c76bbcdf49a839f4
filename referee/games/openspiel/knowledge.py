"""What each player of an OpenSpiel game knows, as a bot's view and as a person's picture."""

import textwrap
from typing import Any

import pyspiel

from referee.games.openspiel.corrections import PokerTable, Reader, without_leaks

# An information state grows with the game, so sending all of it each turn would be quadratic.
LONGEST_INFO = 4096

# Their cards are secret and their moves are not, but no string of theirs has the hints or bids.
_WITH_PUBLIC_MOVES = ("dou_dizhu", "hanabi")

_PICTURE_WIDTH = 100
_ROWS_BELOW_PICTURE = 20


def has_perfect_information(game: Any) -> bool:
    """Whether the game keeps nothing from any player."""
    # Laser tag still claims it when its players see only what is near.
    is_declared = game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    return bool(is_declared and game.get_parameters().get("fully_obs", True))


class Knowledge:
    """Follows an OpenSpiel state, and keeps what each seat has observed since its last move."""

    def __init__(self, game: Any, inner: Any) -> None:
        kind = game.get_type()
        self._inner = inner
        self.has_secrets = not has_perfect_information(game)
        self.moves_are_public = not self.has_secrets or kind.short_name in _WITH_PUBLIC_MOVES
        self._has_observations = kind.provides_observation_string
        self._table = PokerTable(inner) if kind.short_name == "repeated_poker" else None
        self._observe: Reader = _nothing
        self._recall: Reader | None = self._table.text if self._table else None
        if kind.provides_information_state_string:
            self._observe = self._recall = without_leaks(game, inner.information_state_string)
        if self._has_observations:
            self._observe = without_leaks(game, inner.observation_string)
        if not (self.has_secrets and self._has_observations):
            self._recall = None  # it would only repeat the events, or `obs`
        self._seen: list[list[str]] = [[] for _ in range(game.num_players())]
        self._latest: list[str | None] = [None] * game.num_players()

    def look(self) -> None:
        """Let each seat observe the state as it is now, unless no turn is left in which to tell it.

        Only a change is kept, since the number of steps may be a secret, as in phantom games.
        """
        if self._inner.is_terminal():
            return
        if self._table:
            self._table.look()
        if self._has_observations:
            for seat, seen in enumerate(self._seen):
                if (text := self._observe(seat)) != self._latest[seat]:
                    self._latest[seat] = text
                    seen.append(text)

    def forget(self, seat: int) -> None:
        """Drop what a seat has observed so far, which it was sent for the move that it made."""
        self._seen[seat].clear()

    def view(self, seat: int) -> str:
        """The seat's lines on the wire. Asking changes nothing."""
        now, lines = self._observe(seat), []
        for number, text in enumerate(self._earlier(seat, now), 1):
            lines += _keyed(f"seen {number}", text)
        lines += _keyed("obs", now)
        if info := self._info(seat, now):
            if len(info) > LONGEST_INFO:
                lines_cut, info = _end_of(info)
                lines.append(f"info_cut {lines_cut}")
            lines += _keyed("info", info)
        return "\n".join(lines)

    def picture(self, seat: int) -> str:
        """The observation, and below it the latest of the other lines that the seat knows."""
        now = self._observe(seat)
        lines = plain_lines(now)
        if self._recall:
            title, more = "Also known:", self._info(seat, now)[-LONGEST_INFO:]
        elif self.has_secrets:
            title, more = "Seen since the seat's last move:", "\n".join(self._earlier(seat, now))
        else:
            return "\n".join(lines)
        new = [line for line in plain_lines(more) if line.strip() and line not in lines]
        rows = [
            row
            for line in new[-_ROWS_BELOW_PICTURE:]
            for row in textwrap.wrap(line, _PICTURE_WIDTH)
        ]
        return "\n".join([*lines, "", title, *rows[-_ROWS_BELOW_PICTURE:]] if rows else lines)

    def _earlier(self, seat: int, now: str) -> list[str]:
        seen = self._seen[seat]
        return seen[:-1] if seen and seen[-1] == now else seen

    def _info(self, seat: int, now: str) -> str:
        info = self._recall(seat) if self._recall else ""
        return "" if info == now else info


def _nothing(seat: int) -> str:
    return ""


def _keyed(key: str, text: str) -> list[str]:
    return [f"{key} {line}".rstrip() for line in plain_lines(text) or [""]]


def _end_of(info: str) -> tuple[int, str]:
    """How many lines to leave out, and those that then fit, or else the end of the last one."""
    start = len(info) - LONGEST_INFO
    start = info.find("\n", start - 1, -1) + 1 or start
    return info.count("\n", 0, start), info[start:]
