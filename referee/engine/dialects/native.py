"""Referee's own dialect. protocols/wire.md is its specification."""

import re
from collections.abc import Iterator
from functools import lru_cache

from referee.base.text import quote
from referee.engine.bot_settings import Params
from referee.engine.dialects.interface import (
    LONGEST_NOTE,
    MOVE,
    READY,
    Answer,
    AnswerKind,
    Dialect,
    Noise,
    Start,
    Terms,
)
from referee.engine.limits import Clock
from referee.engine.logs.model import LARGEST_STAT, MOST_STAT_KEYS, Result, Stats
from referee.errors import InputError, broken_game
from referee.games.options import format_value
from referee.games.scores import in_decimals

PROTOCOL = 1
# A game may not use these as the key of a view line or the name of an option.
PROTOCOL_WORDS = ("start", "ready", "event", "legal", "go", "move", "note", "end")
START_KEYS = ("protocol", "game", "seat", "players", "seed")
LONGEST_STAT_LINE = 2000
_STAT = re.compile(r"([A-Za-z_][\w.-]{0,31})=([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)", re.A)


def with_stats(stats: Stats | None, text: str, keys: set[str]) -> Stats | None:
    """Return a move's `stats` with the figures that follow the word `stat` in one more line.

    If any of those is amiss, none counts. `keys` holds the keys of this game, and gains theirs.
    """
    more: dict[str, float] = {}
    for word in text.split() if len(text) <= LONGEST_STAT_LINE else ():
        if not (found := _STAT.fullmatch(word)) or abs(number := float(found[2])) > LARGEST_STAT:
            return stats
        more[found[1]] = int(number) if number.is_integer() else number
    if not more or len(keys.union(more)) > MOST_STAT_KEYS:
        return stats
    keys.update(more)
    return {**(stats or {}), **more}


@lru_cache(maxsize=16)  # a quick bot is sent the same line on every turn
def _go_line(move_us: int, bank_us: int, increment_us: int) -> str:
    increment = f" {increment_us // 1000}" if increment_us else ""
    return f"go {move_us // 1000} {bank_us // 1000}{increment}"


def _unknown_lines(line: str, seat: int) -> str:
    if line.startswith("legal "):
        return f"x-weather fair and mild\n{line}\nx-gong"
    return f"x-gong\n{line}" if line.startswith(("event ", "end ")) else line


def _unknown_keys(line: str, seat: int) -> str:
    return f"{line} x_colour=blue" if line.startswith(("start ", "end ")) else line


def _unknown_events(line: str, seat: int) -> str:
    return f"event {seat} x-shrug\n{line}" if line.startswith("event ") else line


def _extra_words(line: str, seat: int) -> str:
    # Not a rival's event, where one more word could pass for the secret that it leaves out.
    if line.startswith("go ") and line.count(" ") == 2:
        line += " 0"  # the increment's place
    return f"{line} extra" if line.startswith(("go ", f"event {seat} ")) else line


_NOISES = {
    "lines": Noise(
        "lines with an unknown first word, such as `x-gong`",
        "Look at the first word of each line, and skip the line if you do not know it.",
        _unknown_lines,
    ),
    "keys": Noise(
        "the unknown key `x_colour=blue` in `start` and `end`",
        "Read `start` and `end` as KEY=VALUE pairs, and skip the keys that you do not know.",
        _unknown_keys,
    ),
    "events": Noise(
        "events of the unknown kind `x-shrug`",
        "Look at an event's kind before its other words, and skip kinds that you do not know.",
        _unknown_events,
    ),
    "words": Noise(
        "an extra word at the end of `go` and of events",
        "Take the words that you need from the front of a line, and leave the rest.",
        _extra_words,
    ),
}
_ADVICE = {
    "illegal": "Answer with one of the words of that turn's `legal` line.",
    "flood": "Keep stdout for `ready`, `note`, `stat` and `move`, and keep those short.",
    "timeout": "Answer each `go` in time with a line `move MOVE`.",
    "slow": "Stop thinking in time: `go` gives the milliseconds for this move, and in the bank.",
    "no reuse": "it does not say `ready reuse`, which makes matches faster",
    "reuse": "Keep reading after `end`, and forget the last game at each `start`; or say `ready`.",
    "remembers": "At each `start`, forget the last game and seed random numbers with its `seed`.",
}


class Native(Dialect):
    """Talks in lines that begin with a keyword, and plays any game."""

    terms = Terms(start="start", ready="ready", go="go", move="move")
    noises = _NOISES
    advice = _ADVICE

    def __init__(self) -> None:
        self._starting = False  # at any other time, `ready` is only chatter
        self._note: str | None = None
        self._stats: Stats | None = None
        self._stat_keys: set[str] = set()  # in this game
        self._last_ignored = ""

    @classmethod
    def check_params(cls, params: Params) -> None:
        for key, value in params.items():
            if " " in key + value:
                raise InputError(
                    f"the parameter {quote(f'{key}={value}')} has a space, which `start` cannot"
                    " carry; write it as one word, such as with _ or a comma"
                )

    def start(self, start: Start, clock: Clock) -> Iterator[str]:
        self._game, self._state, self._seat = start.game, start.state, start.seat
        self._events_sent = 0
        self._legal = self._legal_before = ""
        text = (
            f"start protocol={PROTOCOL} game={start.game} seat={start.seat}"
            f" players={start.state.players} seed={start.seed}"
        )
        if start.sides:
            text += f" sides={','.join(map(str, start.sides))}"
        for name, value in start.options.items():
            text += f" {name}={format_value(value)}"
        for key, value in start.params.items():
            text += f" param.{key}={value}"
        self._starting = True
        yield text + "\n"
        self._starting = False

    def turn(self, clock: Clock) -> str:
        state = self._state
        go = _go_line(clock.move_us, clock.bank_us, clock.increment_us)
        if clock.moves_to_go:
            go += f"{'' if clock.increment_us else ' 0'} {clock.moves_to_go}"
        self._legal_before = self._legal
        self._legal = legal = state.legal_line()
        return f"{self._news()}{state.view(self._seat)}\nlegal {legal}\n{go}\n"

    def end(self, result: Result) -> str:
        ranks = ",".join(map(str, result.ranks))
        scores = ",".join(map(in_decimals, result.scores))
        return f"{self._news()}end ranks={ranks} scores={scores} reason={result.reason}\n"

    def _news(self) -> str:
        """Return the events that the bot has not been sent. It sees only its own seat's secrets."""
        events, text = self._state.events, ""
        for actor, words, secret in events[self._events_sent :]:
            if secret and actor == self._seat:
                text += f"event {actor} {words} {secret}\n"
            else:
                text += f"event {actor} {words}\n"
        self._events_sent = len(events)
        return text

    def read(self, line: str) -> Answer | None:
        words = line.split()
        word = words[0] if words else ""
        if word == "move":
            answer = Answer(MOVE, " ".join(words[1:]), self._note, False, self._stats)
        elif word == "ready" and self._starting:
            answer = Answer(READY, reusable="reuse" in words)
            self._starting = False
            self._stat_keys.clear()
        else:
            text = line.strip().removeprefix(word).lstrip()
            if word == "note":
                self._note = text[:LONGEST_NOTE] or None
            elif word == "stat":
                self._stats = with_stats(self._stats, text, self._stat_keys)
            elif word:
                self._last_ignored = line.strip()[:LONGEST_NOTE]
            return None
        self._note, self._stats, self._last_ignored = None, None, ""
        return answer

    def offered_last_turn(self, move: str) -> bool:
        return move in self._legal_before.split()

    def check_answerable(self) -> None:
        state = self._state
        for line in state.view(self._seat).split("\n"):
            if (words := line.split()) and words[0] in PROTOCOL_WORDS:
                problem = f"starts a line of its view with the protocol's word `{words[0]}`"
                raise broken_game(self._game, problem)
        if self._legal.split() != list(state.legal()):
            raise broken_game(self._game, "lists a move that is not one word")

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        term, ignored = self.term(awaited), self._last_ignored
        words = ignored.lower().split()
        if unfinished.strip().lower().startswith(term.encode()):
            return f"its `{term}` line had no newline: end each line with one, and flush"
        if len(words) == 1 and words[0] in self._legal.lower().split():
            return f"it printed {quote(ignored)} without the word `move`: print `move {ignored}`"
        if words and words[0].startswith(term) and len(words[0]) <= len(term) + 1:
            return f"the first word must be exactly `{term}`, in lower case, then a space"
        return None

    def example(self, awaited: AnswerKind) -> str:
        return "move MOVE" if awaited == MOVE else "ready"
