"""The Universal Chess Interface. docs/reference/engines.md says what an engine is sent."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.base.text import normalise, pick, plural, printable, quote, unknown
from referee.base.units import MB
from referee.engine.bot_settings import Params
from referee.engine.dialects.interface import (
    MOST_LAST_WORDS,
    MOVE,
    READY,
    Answer,
    AnswerKind,
    Dialect,
    SetupRefused,
    Start,
    Terms,
)
from referee.engine.limits import Clock, Limits, less_margin
from referee.errors import BotFault, InputError, ParameterRefused
from referee.games.chess import Chess, ChessState
from referee.games.chess.fen import START, fen_of

MATE_SCORE = 10_000
_SEARCH_KEY = "go"
_MB_BESIDE_HASH = 512  # what to suggest for the rest of an engine, such as its network
_MOST_INFO_KEPT = 200  # lines
_NO_MOVE = ("", "(none)", "none", "0000", "null", "a1a1")
# Fifteen digits are within `LARGEST_STAT`. A search is quick if its pattern begins with plain text.
_FIGURES = {
    "depth": re.compile(r"depth(?<!\wdepth)\s+([0-9]{1,15})(?!\S)"),
    "nodes": re.compile(r"nodes(?<!\wnodes)\s+([0-9]{1,15})(?!\S)"),
    "score": re.compile(r"cp(?<!\wcp)\s+([-+]?[0-9]{1,15})(?!\S)"),
    "mate": re.compile(r"mate(?<!\wmate)\s+([-+]?[0-9]{1,15})(?!\S)"),
}
# A line that is not the best one, or whose score is only a bound.
_LESSER_LINE = re.compile(r"multipv\s+(?!1\b)|lowerbound|upperbound")

_MOST_OPTIONS = 5000
_LONGEST_DECLARATION = 4000
_EMPTY = "<empty>"
_DECLARATION = re.compile(r"(?i)option name (.+?) type (\w+)(.*)")
_FIELD = re.compile(r"(?i) (default|min|max|var)(?= |$)")
_WHOLE = re.compile(r"[-+]?[0-9]{1,20}")
_CHECK_VALUES = {"true": ("true", "yes", "on", "1"), "false": ("false", "no", "off", "0")}


def _search_in(params: Params) -> str | None:
    """Return the parameter that replaces the arguments of `go`, such as `nodes 1000`, if given."""
    return next((text for key, text in params.items() if key.lower() == _SEARCH_KEY), None)


def _time_and_increment(clock: Clock) -> tuple[int, int]:
    """Return the milliseconds left and the increment, to put in `go`.

    UCI has no time that is free for each move, so the move time counts as an increment too.
    """
    left = less_margin((clock.move_us + clock.bank_us) // 1000)
    free = less_margin(clock.move_us // 1000) if clock.move_us else 0
    return left, free + clock.increment_us // 1000


def _last_lines(info: list[str]) -> dict[str, str]:
    """Find the last `info` line that has each figure. The latest comes first."""
    lines: dict[str, str] = {}
    for line in reversed(info):
        text = line.partition("string")[0]
        if "nodes" in text:
            lines.setdefault("nodes", text)
        is_main_line = "score" in text and not _LESSER_LINE.search(text)
        if is_main_line and "score" not in lines:
            lines["score"] = lines["mate"] = text
        if " depth" in text and (is_main_line or not ("score" in text or "currmove" in text)):
            lines.setdefault("depth", text)
        if len(lines) == len(_FIGURES):
            break
    return lines


class Uci(Dialect):
    """Talks to a chess engine, and keeps its depth, nodes and score as each move's figures."""

    game = Chess
    terms = Terms(start="uci", ready="uciok", go="go", move="bestmove")
    advice = {  # noqa: RUF012
        "not ready": "Answer `uci` with `uciok` and `isready` with `readyok`, in time.",
        "protocol": "Print one `bestmove` for each `go`, and at no other time.",
        "illegal": "Answer with a legal move such as e2e4, e1g1 to castle, or e7e8q.",
        "flood": "Print `info` less often.",
        "slow": "Stop thinking in time: `go` gives `movetime`, or `wtime` and `btime`.",
        "reuse": "Keep reading after a game, and forget it at `ucinewgame`.",
        "remembers": "At `ucinewgame`, clear the hash table and any history.",
    }
    most_per_turn = 16 * MB
    repeats_position = True

    def __init__(self) -> None:
        self._options = _EngineOptions()
        self._awaited = self.terms.ready
        self._info: list[str] = []  # this turn's lines, of which only the last few matter
        self._said: deque[str] = deque(maxlen=MOST_LAST_WORDS)

    @classmethod
    def check_params(cls, params: Params) -> None:
        if (search := _search_in(params)) is None:
            return
        if not search.strip() or {"infinite", "ponder"}.intersection(search.lower().split()):
            raise InputError(
                f"{quote(f'go {search}')} would never end; give a limit, as in go=nodes 1000"
            )

    @classmethod
    def check_setup(cls, params: Params, limits: Limits) -> None:
        for key, value in params.items():
            name, number = normalise(key), int(value) if _WHOLE.fullmatch(value.strip()) else 0
            if name == "threads" and number > limits.cores:
                raise SetupRefused(
                    f"it has {key}={number}, and a game has {plural(limits.cores, 'core')};"
                    f" add --cores {number}, or set fewer threads"
                )
            if name == "hash" and number >= limits.memory_mb:
                raise SetupRefused(
                    f"it has {key}={number}, and may use {limits.memory_mb} MB in all;"
                    f" add --memory {number + _MB_BESIDE_HASH}MB, or set a smaller table"
                )

    def settings(self) -> Params:
        return self._options.values()

    def start(self, start: Start, clock: Clock) -> Iterator[str]:
        assert isinstance(start.state, ChessState)
        self._state, self._clocks, self._seat = start.state, start.clocks, start.seat
        self._search = _search_in(start.params)
        fen = fen_of(start.state.opening.boards[0])
        self._position = "position startpos" if fen == START else f"position fen {fen}"
        # The moves so far, each after a space. A turn adds only those that are new.
        self._played, self._moves_sent = " ".join(["", *start.state.opening.moves]), 0
        if self._awaited == self.terms.ready:
            yield "uci\n"
        options = {key: text for key, text in start.params.items() if key.lower() != _SEARCH_KEY}
        self._awaited = "readyok"
        yield f"{self._options.change_to(options)}ucinewgame\nisready\n"
        self._awaited = ""
        self._info.clear()

    def turn(self, clock: Clock) -> str:
        moves = self._state.moves
        self._played = " ".join([self._played, *moves[self._moves_sent :]])
        self._moves_sent = len(moves)
        played = self._played and f" moves{self._played}"
        return f"{self._position}{played}\ngo {self._search or self._times(clock)}\n"

    def _times(self, clock: Clock) -> str:
        if not clock.limits.bank_ms and not clock.increment_us:
            return f"movetime {less_margin(clock.move_us // 1000)}"
        wtime, winc = _time_and_increment(self._clocks[0] if self._seat else clock)
        btime, binc = _time_and_increment(clock if self._seat else self._clocks[1])
        increments = f" winc {winc} binc {binc}" if winc or binc else ""
        period = f" movestogo {clock.moves_to_go}" if clock.moves_to_go else ""
        return f"wtime {wtime} btime {btime}{increments}{period}"

    def quit(self) -> str:
        return "quit\n"

    def read(self, line: str) -> Answer | None:
        text = line.lstrip().lower()
        if text.startswith("info"):
            self._info.append(text)
            if text.startswith("info string"):
                self._said.append(line)
            if len(self._info) > _MOST_INFO_KEPT:
                self._info = [*reversed(_last_lines(self._info).values())]
            return None
        word, *rest = text.split() or [""]
        if word == "bestmove":
            return self._answer(rest[0] if rest else "")
        if word == "option" and self._awaited == self.terms.ready:
            self._options.declare(line)
        elif word and word == self._awaited:
            self._said.clear()
            return Answer(READY, reusable=True)
        elif word not in ("", "id"):
            self._said.append(line)
        return None

    def last_words(self) -> Sequence[str]:
        return self._said

    def _answer(self, move: str) -> Answer:
        if move in _NO_MOVE and not self._awaited:
            raise BotFault("illegal", "its `bestmove` gave no move, and it had a legal one")
        lines = _last_lines(self._info)
        stats = {
            key: int(found[1])
            for key, figure in _FIGURES.items()
            if (found := figure.search(lines.get(key, "")))
        }
        if "mate" in stats:
            stats["score"] = MATE_SCORE if stats["mate"] > 0 else -MATE_SCORE
        self._info.clear()
        self._said.clear()
        return Answer(MOVE, move, stats=stats or None)

    def offered_last_turn(self, move: str) -> bool:
        boards = self._state.boards
        return len(boards) > 2 and boards[-3].is_legal(move)

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        term = self.term(awaited)
        if unfinished.strip().lower().startswith(term.encode()):
            return f"its `{term}` line had no newline: end each line with one, and flush"
        return None

    def step_terms(self) -> Terms:
        is_greeting = self._awaited == self.terms.ready
        return self.terms if is_greeting else self.terms._replace(start="isready", ready="readyok")


class _Option(NamedTuple):
    """An option as an engine declared it. `fields` are its `default`, `min`, `max` and `var`."""

    name: str
    kind: str
    fields: list[tuple[str, str]]

    @property
    def default(self) -> str:
        """The value that it has until it is set."""
        return "".join(self.values_of("default")[:1])

    def values_of(self, field: str) -> list[str]:
        """Return every value that was declared for one field."""
        return [text for key, text in self.fields if key == field]

    def setoption(self, value: str) -> str:
        """Return the line that gives the option this value."""
        setting = "" if self.kind == "button" else f" value {value or _EMPTY}"
        return f"setoption name {self.name}{setting}\n"

    def check_value(self, value: str) -> str:
        """Return a value as the engine spells it, or raise `ParameterRefused`.

        An engine would silently ignore a value that it cannot take.
        """
        if self.kind == "spin":
            return self._number(value)
        if self.kind == "check":
            value = next((v for v, words in _CHECK_VALUES.items() if value.lower() in words), value)
        choices = list(_CHECK_VALUES) if self.kind == "check" else self.values_of("var")
        if not choices or value in choices:
            return value
        if choice := pick(value, choices):
            return choice
        raise self._refusal(" or ".join(choices), value)

    def _number(self, value: str) -> str:
        bounds = [
            int(text)
            for text in self.values_of("min") + self.values_of("max")
            if _WHOLE.fullmatch(text)
        ]
        if len(bounds) != 2:
            return value
        low, high = bounds
        if not _WHOLE.fullmatch(value) or not low <= int(value) <= high:
            raise self._refusal(f"a whole number from {low} to {high}", value)
        return value

    def _refusal(self, wanted: str, value: str) -> ParameterRefused:
        takes = f"takes {printable(wanted[:200])}, not {quote(value)}"
        return ParameterRefused(f"its option {quote(self.name)} {takes}")


class _EngineOptions:
    """The options that one engine's process has declared, and the values that it has been given."""

    def __init__(self) -> None:
        self._declared: dict[str, _Option] = {}  # by name, in lower case
        self._set: dict[str, str] = {}

    def declare(self, line: str) -> None:
        """Take note of an `option` line. One that cannot be parsed is ignored."""
        found = _DECLARATION.match(" ".join(line[:_LONGEST_DECLARATION].split()))
        if not found or len(self._declared) >= _MOST_OPTIONS:
            return
        name, kind = found[1], found[2].lower()
        # A string's default may hold any word, such as `max`.
        _, *parts = _FIELD.split(found[3], 1 if kind == "string" else 0)
        fields = [
            (key.lower(), text.strip()) for key, text in zip(parts[::2], parts[1::2], strict=True)
        ]
        self._declared[name.lower()] = _Option(name, kind, fields)

    def values(self) -> dict[str, str]:
        """Return the value that each option has now, by its name."""
        return {
            option.name: self._set.get(key, option.default)
            for key, option in self._declared.items()
        }

    def change_to(self, params: Params) -> str:
        """Return the lines that set these options, and reset any other that the last game set."""
        wanted = dict(self._setting(key, value.strip()) for key, value in params.items())
        text = ""
        for option in (self._declared[key] for key in self._set if key not in wanted):
            if option.kind != "button":
                text += option.setoption(option.default)
        for key, value in wanted.items():
            # Setting one again can be slow, as when it loads a network.
            if self._set.get(key) != value or self._declared[key].kind == "button":
                text += self._declared[key].setoption(value)
        self._set = wanted
        return text

    def _setting(self, written: str, value: str) -> tuple[str, str]:
        """Return the key and the checked value of an option as the user wrote it."""
        declared = self._declared
        key = written.lower() if written.lower() in declared else pick(written, declared)
        if key is None:
            names = [printable(option.name[:60]) for option in declared.values()]
            raise ParameterRefused(unknown("UCI option", written, names))
        value = declared[key].check_value(value)
        if (key, value) == ("uci_chess960", "true"):
            raise ParameterRefused("UCI_Chess960 must stay off, since Chess960 is not supported")
        return key, value
