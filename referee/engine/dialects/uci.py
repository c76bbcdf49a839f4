"""The Universal Chess Interface. docs/engines.md says what an engine is sent."""

import re
from collections.abc import Iterator

from referee.base.text import quote
from referee.base.units import MB
from referee.engine.bot_settings import Params
from referee.engine.dialects.interface import MOVE, READY, Answer, AnswerKind, Dialect, Start, Terms
from referee.engine.dialects.uci_options import EngineOptions
from referee.engine.limits import Clock, less_margin
from referee.errors import BotFault, InputError
from referee.games.chess import Chess, ChessState
from referee.games.chess.fen import START

MATE_SCORE = 10_000
_SEARCH_KEY = "go"
_MOST_INFO_KEPT = 200  # lines
_NO_MOVE = ("", "(none)", "none", "0000", "null", "a1a1")
# Fifteen digits are within `LARGEST_STAT`. A search is quick if its pattern begins with plain text.
_FIGURES = {
    "depth": re.compile(r"depth(?<!\wdepth)\s+([0-9]{1,15})(?!\S)"),
    "nodes": re.compile(r"nodes(?<!\wnodes)\s+([0-9]{1,15})(?!\S)"),
    "score": re.compile(r"cp(?<!\wcp)\s+([-+]?[0-9]{1,15})(?!\S)"),
    "mate": re.compile(r"mate(?<!\wmate)\s+([-+]?[0-9]{1,15})(?!\S)"),
}
# How most turns end. That `info` line has every figure, so none before it matters.
_USUAL_END = re.compile(
    rb"info depth ([0-9]{1,15}) (?:seldepth [0-9]+ )?(?:multipv 1 )?score cp (-?[0-9]{1,15})"
    rb" (?:upperbound |lowerbound )?nodes ([0-9]{1,15}) (?:(?:nps|hashfull|tbhits|time) [0-9]+ )*+"
    rb"pv[ a-h1-8qrn]*+\r?\nbestmove ([a-h][1-8][a-h][1-8][qrbn]?)(?: ponder \w+)?\r?\n"
)
_LESSER_LINE = re.compile(r"multipv\s+(?!1\b)")


def _search_in(params: Params) -> str | None:
    return next((text for key, text in params.items() if key.lower() == _SEARCH_KEY), None)


def _time_and_increment(clock: Clock) -> tuple[int, int]:
    """UCI has no time that is free for each move, so that counts as an increment too."""
    left = less_margin((clock.move_us + clock.bank_us) // 1000)
    free = less_margin(clock.move_us // 1000) if clock.move_us else 0
    return left, free + clock.increment_us // 1000


def _last_lines(info: list[str]) -> dict[str, str]:
    """The last line that has each figure, latest first."""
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
    game = Chess
    terms = Terms(start="uci", ready="uciok", go="go", move="bestmove")
    advice = {  # noqa: RUF012
        "not ready": "Answer `uci` with `uciok` and `isready` with `readyok`, and flush stdout.",
        "protocol": "Print one `bestmove` for each `go`, and at no other time.",
        "illegal": "Answer with a legal move such as e2e4, e1g1 to castle, or e7e8q.",
        "flood": "Print `info` less often.",
        "slow": "Stop thinking in time: `go` gives `movetime`, or `wtime` and `btime`.",
        "reuse": "Keep reading after a game, and forget it at `ucinewgame`.",
        "remembers": "At `ucinewgame`, clear the hash table and any history.",
    }
    most_per_turn = 16 * MB

    def __init__(self) -> None:
        self._options = EngineOptions()
        self._awaited = self.terms.ready
        self._info: list[str] = []  # this turn's lines, of which only the last few matter

    @classmethod
    def check_params(cls, params: Params) -> None:
        if (search := _search_in(params)) is None:
            return
        if not search.strip() or {"infinite", "ponder"}.intersection(search.lower().split()):
            raise InputError(
                f"{quote(f'go {search}')} would never end; give a limit, as in go=nodes 1000"
            )

    def start(self, start: Start, clock: Clock) -> Iterator[str]:
        assert isinstance(start.state, ChessState)
        self._state, self._clocks, self._seat = start.state, start.clocks, start.seat
        self._search = _search_in(start.params)
        fen = start.deal["fen"]
        self._position = "position startpos" if fen == START else f"position fen {fen}"
        if self._awaited == self.terms.ready:
            yield "uci\n"
        options = {key: text for key, text in start.params.items() if key.lower() != _SEARCH_KEY}
        self._awaited = "readyok"
        yield f"{self._options.changed_to(options)}ucinewgame\nisready\n"
        self._awaited = ""
        self._info.clear()

    def turn(self, clock: Clock) -> str:
        moves = self._state.moves
        played = f" moves {' '.join(moves)}" if moves else ""
        return f"{self._position}{played}\ngo {self._search or self._times(clock)}\n"

    def _times(self, clock: Clock) -> str:
        if not clock.limits.bank_ms and not clock.increment_us:
            return f"movetime {less_margin(clock.move_us // 1000)}"
        wtime, winc = _time_and_increment(self._clocks[0] if self._seat else clock)
        btime, binc = _time_and_increment(clock if self._seat else self._clocks[1])
        increments = f" winc {winc} binc {binc}" if winc or binc else ""
        return f"wtime {wtime} btime {btime}{increments}"

    def quit(self) -> str:
        return "quit\n"

    def read(self, line: str) -> Answer | None:
        text = line.lstrip().lower()
        if text.startswith("info"):
            self._info.append(text)
            if len(self._info) > _MOST_INFO_KEPT:
                self._info = [*reversed(_last_lines(self._info).values())]
            return None
        word, *rest = text.split() or [""]
        if word == "bestmove":
            return self._answer(rest[0] if rest else "")
        if word == "option" and self._awaited == self.terms.ready:
            self._options.declare(line)
        return Answer(READY, reusable=True) if word and word == self._awaited else None

    def may_answer(self, output: bytes) -> bool:
        # Not by `in`, which for bytes first makes and drops an exception.
        return self._awaited != "" or output.lower().find(b"bestmove") >= 0

    def read_at_once(self, output: bytes) -> Answer | None:
        last = output.rfind(b"\ninfo depth ") + 1
        end = _USUAL_END.fullmatch(output, last)
        if not end or end[4] == b"a1a1" or self.may_answer(output[:last]):
            return None
        self._info.clear()
        stats = {"depth": int(end[1]), "nodes": int(end[3]), "score": int(end[2])}
        return Answer(MOVE, end[4].decode(), None, False, stats)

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
        return Answer(MOVE, move, stats=stats or None)

    def offered_last_turn(self, move: str) -> bool:
        boards = self._state.boards
        return len(boards) > 2 and boards[-3].is_legal(move)

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        term = self.term(awaited)
        if unfinished.strip().lower().startswith(term.encode()):
            return f"its `{term}` line had no newline: end each line with one, and flush"
        return None

    def term(self, awaited: AnswerKind) -> str:
        return self.terms.move if awaited == MOVE else self._awaited
