"""Works out what each seat of an OpenSpiel game knows, for a bot's view and a person's picture.

OpenSpiel offers two strings for a player, and a game may lack either. The *observation* is what the
player sees now. The *information state* is all that the player has learned so far.
"""

import re
import textwrap
from typing import Any

import pyspiel

from referee.base.text import printable
from referee.games.openspiel.corrections import PokerTable, Reader, hide_leaks

# How many characters of an information state are sent. It grows with the game, so sending it whole
# at each turn would take quadratic time.
LONGEST_INFO = 4096

# These games have secret cards but public moves, and their strings leave out the hints or bids. So
# their moves are sent as events.
_WITH_PUBLIC_MOVES = ("dou_dizhu", "hanabi")

_PICTURE_WIDTH = 100
_ROWS_BELOW_PICTURE = 20
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def has_perfect_information(game: Any) -> bool:
    """Whether the game keeps nothing from any player."""
    # Laser tag declares perfect information even when `fully_obs` is off.
    is_declared = game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    return bool(is_declared and game.get_parameters().get("fully_obs", True))


class Knowledge:
    """Follows OpenSpiel's state, and keeps what each seat has observed since its last move."""

    def __init__(self, game: Any, inner: Any) -> None:
        kind = game.get_type()
        self._game, self._inner = game, inner
        self.has_secrets = not has_perfect_information(game)
        self.moves_are_public = not self.has_secrets or kind.short_name in _WITH_PUBLIC_MOVES
        self._has_observations = kind.provides_observation_string
        self._table = PokerTable(inner) if kind.short_name == "repeated_poker" else None
        self._read_observation: Reader = _nothing
        self._read_info: Reader | None = self._table.text if self._table else None
        if kind.provides_information_state_string:
            self._read_observation = self._read_info = hide_leaks(
                game, inner.information_state_string
            )
        if self._has_observations:
            self._read_observation = hide_leaks(game, inner.observation_string)
        if not (self.has_secrets and self._has_observations):
            self._read_info = None  # it would only repeat the events, or `obs`
        self._seen: list[list[str]] = [[] for _ in range(game.num_players())]
        self._latest: list[str | None] = [None] * game.num_players()

    def copy_for(self, inner: Any) -> "Knowledge":
        """Return the same knowledge, which from now on follows a clone of OpenSpiel's state."""
        twin = Knowledge(self._game, inner)
        twin._seen, twin._latest = [seen.copy() for seen in self._seen], self._latest.copy()
        if twin._table and self._table:
            twin._table.take_history(self._table)
        return twin

    def observe(self) -> None:
        """Record each seat's observation of the state as it is now, unless the game is over.

        An observation is kept only if it changed, since the number of steps may itself be a secret,
        as it is in phantom games.
        """
        if self._inner.is_terminal():
            return
        if self._table:
            self._table.observe()
        if self._has_observations:
            for seat, seen in enumerate(self._seen):
                if (text := self._read_observation(seat)) != self._latest[seat]:
                    self._latest[seat] = text
                    seen.append(text)

    def forget(self, seat: int) -> None:
        """Drop a seat's recorded observations when it moves, since it has now been sent them."""
        self._seen[seat].clear()

    def view(self, seat: int) -> str:
        """The lines that a seat is sent: `seen`, `obs` and `info`. Calling it changes nothing."""
        now, lines = self._read_observation(seat), []
        for number, text in enumerate(self._earlier_observations(seat, now), 1):
            lines += _wire_lines(f"seen {number}", text)
        lines += _wire_lines("obs", now)
        if info := self._info(seat, now):
            if len(info) > LONGEST_INFO:
                lines_cut, info = _cut_to_fit(info)
                lines.append(f"info_cut {lines_cut}")
            lines += _wire_lines("info", info)
        return "\n".join(lines)

    def picture(self, seat: int) -> str:
        """The seat's observation, followed by the latest lines of whatever else it knows."""
        now = self._read_observation(seat)
        lines = plain_lines(now)
        if self._read_info:
            title, more = "Also known:", self._info(seat, now)[-LONGEST_INFO:]
        elif self.has_secrets:
            title, more = (
                "Seen since the seat's last move:",
                "\n".join(self._earlier_observations(seat, now)),
            )
        else:
            return "\n".join(lines)
        new = [line for line in plain_lines(more) if line.strip() and line not in lines]
        rows = [
            row
            for line in new[-_ROWS_BELOW_PICTURE:]
            for row in textwrap.wrap(line, _PICTURE_WIDTH)
        ]
        return "\n".join([*lines, "", title, *rows[-_ROWS_BELOW_PICTURE:]] if rows else lines)

    def _earlier_observations(self, seat: int, now: str) -> list[str]:
        """What the seat has observed since its last move, apart from what it observes `now`."""
        seen = self._seen[seat]
        return seen[:-1] if seen and seen[-1] == now else seen

    def _info(self, seat: int, now: str) -> str:
        """The seat's information state, or "" if it adds nothing to the observation `now`."""
        info = self._read_info(seat) if self._read_info else ""
        return "" if info == now else info


def _nothing(seat: int) -> str:
    return ""


def _wire_lines(key: str, text: str) -> list[str]:
    """The lines of a text, each with `key` in front. An empty text gives the key alone."""
    return [f"{key} {line}".rstrip() for line in plain_lines(text) or [""]]


def _cut_to_fit(info: str) -> tuple[int, str]:
    """Keep the last lines that fit in `LONGEST_INFO`, and say how many lines were dropped.

    If even the last line is too long, its end is kept.
    """
    start = len(info) - LONGEST_INFO
    start = info.find("\n", start - 1, -1) + 1 or start
    return info.count("\n", 0, start), info[start:]


def plain_lines(text: str) -> list[str]:
    """Split text into lines that are safe to send and print: no colours, tabs or control codes."""
    return [printable(line) for line in _COLOUR_CODE.sub("", text).expandtabs().splitlines()]
