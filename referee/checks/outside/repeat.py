"""Judges the log of an outside game, by playing it again with bots that give the logged answers."""

import marshal
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from referee.base.text import quote
from referee.checks.outside import echo_bot
from referee.engine.limits import Limits
from referee.engine.logs.model import Ending, Log, Turn
from referee.engine.logs.read import load_log
from referee.engine.outside.table import Contestant, Played
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once, take_cores
from referee.engine.processes.worker import Workers
from referee.errors import GameFault
from referee.games.options import settle_options
from referee.games.outside import OutsideGame
from referee.runs.workers.outside import ProgramHost, check_program

# A program that takes its chance from the clock may read only whole seconds.
SECONDS_BETWEEN_TRIES = 1.05
_ECHO_LIMITS = Limits(move_ms=5000)
# Forfeits that depend on the machine, which a second game need not bring again.
_UNREPEATABLE = ("timeout", "memory", "flood")

Outcome = Literal["sound", "wrong", "varies", "timed", "cut"]


class Finding(NamedTuple):
    """What playing a log again has shown.

    The `outcome` is `wrong` if the program contradicts the log. It `varies` if the program does not
    repeat itself. It is `timed` if the difference may come from a timeout, and `cut` if the log is
    not whole.
    """

    outcome: Outcome
    difference: str = ""
    has_timeout: bool = False


class _Try(NamedTuple):
    """One more playing of a log: what each seat was sent, and the result or the program's fault."""

    sent: list[str]
    ranks: Sequence[int] = ()
    scores: Sequence[float] = ()
    fault: str = ""


class Repeater:
    """Plays logs of one game again. Use it only in a worker."""

    def __init__(self, game: OutsideGame, host: ProgramHost) -> None:
        self._game, self._host = game, host
        self._varies = False

    def judge(self, log: Log) -> Finding:
        """Find out whether the program gives a log's input and result, for its answers."""
        if any(turn.sent is None for turn in log.turns):
            return Finding("cut")
        forfeits = {turn.forfeit for turn in log.turns}
        began, first = time.monotonic(), self._play(log, in_time=False)
        if not (difference := _difference(log, first)):
            return Finding(
                "sound", has_timeout="timeout" in forfeits and self._game.kind == "judge"
            )
        if self._varies:
            return Finding("varies", difference)
        time.sleep(max(0, began + SECONDS_BETWEEN_TRIES - time.monotonic()))
        # A runner may have found an answer late, so this time each takes as long as it did.
        is_runner = self._game.kind == "runner"
        second = self._play(log, in_time=is_runner)
        if is_runner and not _difference(log, second):
            return Finding("sound")
        if not _agree(first, second):
            self._varies = True
            return Finding("varies", difference)
        if is_runner and forfeits.intersection((*_UNREPEATABLE, "illegal")):
            return Finding("timed", difference)
        if log.program and log.program.hash not in (None, self._host.hash):
            difference += ". The log may be sound, since another version of the game played it"
        return Finding("wrong", difference)

    def _play(self, log: Log, in_time: bool) -> _Try:
        options = settle_options(self._game.options, log.options)
        with TemporaryDirectory(prefix="referee-") as folder:
            seats = range(len(log.players))
            bots = [_echo_bot(log, seat, Path(folder), in_time) for seat in seats]
            try:
                played = self._host.play(log.deal, options, bots)
            except GameFault as fault:
                return _Try([], fault=str(fault).partition("\n")[0].partition(", so no bot")[0])
        return _Try([_all_sent(played, seat) for seat in seats], *played.result[:2])


def _echo_bot(log: Log, seat: int, folder: Path, in_time: bool) -> Contestant:
    """Return a bot that does what a seat did: it answers, and then dies, hangs or waits."""
    assert log.program
    own = [turn for turn in log.turns if turn.seat == seat]
    answers = [
        (_sent(turn), f"{turn.move}\n".encode(), (turn.us or 0) / 1e6 if in_time else 0)
        for turn in own
        if turn.move is not None
    ]
    last_sent, status = log.program.ending(seat)
    if own and own[-1].forfeit:
        last_sent = own[-1].sent or ""
        # A judge hears the same of every forfeit, so there is no need to wait for a timeout.
        status = 1 if log.program.kind == "judge" else status
    exit_status = status and (status if status > 0 else 128 - status) % 256
    part = folder / f"seat{seat}"
    part.write_bytes(marshal.dumps((answers, last_sent.encode(), exit_status)))
    words = sys.executable, "-IS", echo_bot.__file__, str(part)
    return Contestant(Command(words, str(folder)), _ECHO_LIMITS)


def _sent(turn: Turn) -> bytes:
    return (turn.sent or "").encode()


def _all_sent(played: Played, seat: int) -> str:
    ending: Ending = played.endings[seat]
    return "".join(turn.sent or "" for turn in played.turns if turn.seat == seat) + ending.sent


def _difference(log: Log, again: _Try) -> str:
    """Say where a second playing first differs from the log, or return nothing.

    What a seat was sent after its last answer is not compared, since a runner may race with that.
    """
    if again.fault:
        return f"with the logged answers, {again.fault}"
    assert log.program
    read = [0] * len(log.players)
    for number, turn in enumerate(log.turns, 1):
        if turn.forfeit and log.program.kind == "runner":
            continue
        logged, at = turn.sent or "", read[turn.seat]
        read[turn.seat] += len(logged)
        if (now := again.sent[turn.seat][at : read[turn.seat]]) != logged:
            was, line = _first_different_lines(logged, now)
            return (
                f"turn {number}: the log has seat {turn.seat} sent {quote(was)},"
                f" and the {log.program.kind} sends {quote(line) if line else 'nothing more'}"
            )
    for key, logged_values, values in (
        ("ranks", log.result.ranks, again.ranks),
        ("scores", log.result.scores, again.scores),
    ):
        if logged_values != values:
            return (
                f"wrong result: the log has {key} {quote(logged_values)},"
                f" and the {log.program.kind} gives {quote(values)}"
            )
    return ""


def _first_different_lines(logged: str, now: str) -> tuple[str, str]:
    pairs = zip(logged.split("\n"), [*now.split("\n"), ""], strict=False)
    return next(((was, line) for was, line in pairs if was != line), (logged, now))


def _agree(one: _Try, other: _Try) -> bool:
    """Whether two playings are the same. A bot that left early may have missed its last input."""
    pairs = zip(one.sent, other.sent, strict=False)
    return one[1:] == other[1:] and all(a.startswith(b) or b.startswith(a) for a, b in pairs)


def judge_logs(game: OutsideGame, files: Sequence[Path]) -> Iterator[tuple[Path, Finding]]:
    """Judge logs by the game's program, on every core. Each must have passed `replay.judge`."""
    check_program(game)
    workers: Workers[Path, Finding] = Workers(_serve, game, describe=str)
    return workers.run_all(files, games_at_once(None, 1))


def _serve(channel: Channel, game: OutsideGame) -> None:
    take_cores(1)
    repeater = Repeater(game, ProgramHost(game))
    for file in channel:
        channel.send(repeater.judge(load_log(file)))
