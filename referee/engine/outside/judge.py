"""Plays one game under a judge: a program that says what to send to each bot, and what to read."""

import re
from collections import deque
from collections.abc import Sequence
from math import isfinite
from time import monotonic
from typing import Any

from referee.base.countdown import Countdown
from referee.base.text import quote
from referee.base.units import MB, show_time
from referee.engine.conversation import EXIT_GRACE_SECONDS
from referee.engine.dialects.interface import LONGEST_NOTE
from referee.engine.logs.model import LARGEST_STAT, Ending, Exchange, Result, Turn
from referee.engine.loop import LONGEST_GAME
from referee.engine.outside.line_bot import COMMANDS, LineBot, Wanted
from referee.engine.outside.table import (
    MOST_SENT,
    BotRecord,
    Played,
    ProgramFailed,
    RunningProgram,
    SeenEnough,
    Table,
    forfeit_turn,
    result_of,
)
from referee.engine.processes.watchdog import RULE_TIME, rule_time_ms
from referee.engine.seats import check_machine
from referee.errors import BotFault
from referee.games.scores import round_score

_COMMAND = re.compile(rf"^###({COMMANDS})\b(.*)\n", re.MULTILINE)
_ERROR = re.compile(rb"^###Error\b(.*)", re.MULTILINE)
_MOST_BETWEEN_ANSWERS = 16 * MB  # of the judge's output
_POLL_MS = 50


def play_judged(table: Table) -> Played:
    """Play a game to its end. Raises `GameFault` if the judge fails, unless a bot already has."""
    return _JudgedGame(table).play()


class _Judge:
    """A running judge, whose output is cut into commands and the text between them."""

    def __init__(self, table: Table) -> None:
        self.errors: list[str] = []  # the words after each `###Error` on its stderr
        self._supervisor = table.supervisor
        self._pieces: deque[str] = deque()  # text, a command, its words, text, and so on
        self._unfinished = self._unfinished_stderr = b""
        self.last_output: deque[bytes] = deque(maxlen=16)
        self._received = 0  # bytes since it last asked for an answer
        self._game_ms = table.program.game_ms
        self._seconds_left = (self._game_ms or rule_time_ms()) / 1000
        self._countdown: Countdown | None = None
        self.program = RunningProgram(table, table.program.command(table.values), self, self._hear)

    def feed(self, data: bytes) -> None:
        """Take in more of its stdout."""
        self.last_output.append(data)
        lines, newline, self._unfinished = (self._unfinished + data).rpartition(b"\n")
        if newline:
            text = (lines + newline).decode(errors="replace").replace("\r\n", "\n")
            first, *rest = _COMMAND.split(text)
            if self._pieces:
                self._pieces[-1] += first
            else:
                self._pieces.append(first)
            self._pieces += rest

    def _hear(self, direction: str, data: bytes) -> None:
        if direction != ">":
            self._received += len(data)
        if direction == "!":
            lines, _, unfinished = (self._unfinished_stderr + data).rpartition(b"\n")
            self._unfinished_stderr = unfinished[: 8 * LONGEST_NOTE]
            self.errors += (words.decode(errors="replace") for words in _ERROR.findall(lines))

    def send(self, text: str) -> None:
        """Send it some lines. Its time to reply, and its room, begin again."""
        self._received, self._countdown = 0, None
        self.program.pipes.send(text.encode())

    def next_command(self) -> tuple[str, str, str]:
        """Wait for a command. Return the text before it, its name, and the rest of its line."""
        pieces = self._pieces
        if len(pieces) < 3:
            began = monotonic()
            self._await_command()
            if self._game_ms:
                self._seconds_left -= monotonic() - began
        return pieces.popleft(), pieces.popleft(), pieces.popleft()

    def _await_command(self) -> None:
        process, pipes, pieces = self.program.process, self.program.pipes, self._pieces
        if process.paused:  # as it is while a bot thinks
            self._supervisor.resume(process)
        countdown = self._countdown = self._countdown or Countdown(self._seconds_left)
        while len(pieces) < 3:
            received = self._received
            pipes.pump(_POLL_MS if process.is_open(process.stdout) else 0)
            if self._received > _MOST_BETWEEN_ANSWERS:
                raise ProgramFailed(f"printed over {_MOST_BETWEEN_ANSWERS // MB} MB in one turn")
            if countdown.expired():
                raise ProgramFailed(self._lateness())
            if self._received == received:
                self._check_while_silent()

    def _check_while_silent(self) -> None:
        """Give the judge the core, and raise `ProgramFailed` if it can say no more."""
        process = self.program.process
        self._supervisor.pause_all_but(process)
        self._supervisor.measure_all_if_due()
        is_closed = not process.is_open(process.stdout)
        if process.has_exited(within=1 if is_closed else 0) or is_closed:
            self.program.pipes.receive()
            self.feed(b"\n")  # its `###End` may lack one
            if len(self._pieces) < 3:
                did = "closed its stdout" if process.status is None else process.ending()
                raise ProgramFailed(f"{did} before `###End`")

    def _lateness(self) -> str:
        if self._game_ms:
            return f"took more than its `game_time` of {show_time(self._game_ms)}"
        return (
            f"asked for no answer for {show_time(rule_time_ms())} (does it flush its output?"
            f" If it is only slow, give it a `game_time`, or set {RULE_TIME})"
        )


class _Seat:
    """One seat. Its bot is started when it is first asked, and so has its whole start time."""

    def __init__(self, players: int) -> None:
        self.bot: LineBot | None = None
        self.unsent = ""
        self.record = BotRecord(players)
        self.last_turn: int | None = None


class _JudgedGame:
    """One game in progress."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._seats = [_Seat(len(table.bots)) for _ in table.bots]
        self._numbers = {str(number): number for number in range(len(table.bots))}
        self._turns: list[Turn] = []
        self._forfeited: set[int] = set()
        self._scores: Sequence[float] = [0] * len(table.bots)
        self._first_picture: str | None = None
        self._requests = self._size = 0
        self._judge = _Judge(table)

    def play(self) -> Played:
        """Play the game, and end every process of it."""
        judge = self._judge
        try:
            result = self._converse()
        except ProgramFailed as failure:
            if not self._forfeited:
                output = b"".join(judge.last_output)
                raise judge.program.fault(str(failure), output, self._last_answer()) from None
            result = self._result_so_far()
        finally:
            judge.program.close()
            for number in range(len(self._seats)):
                self._end_bot(number)
        endings = [Ending(seat.unsent) for seat in self._seats]
        stderr = {n: seat.record.stderr for n, seat in enumerate(self._seats) if seat.record.stderr}
        return Played(self._turns, result, endings, stderr, self._first_picture)

    def _converse(self) -> Result:
        """Do as the judge says until the game is over."""
        judge, table = self._judge, self._table
        seed = f"###Seed {table.values['seed']}\n" if table.program.seed_line else ""
        judge.send(f"{seed}###Start {len(self._seats)}\n")
        before, before_words = "", ""
        while True:
            text, command, words = judge.next_command()
            while judge.errors:
                self._note_error(judge.errors.pop(0))
            self._size += len(text)
            if before == "Input":
                self._seats[self._seat_in(before, before_words)].unsent += text
            elif before == "Picture":
                self._note_picture(text.rstrip("\n"))
            before, before_words = command, words
            if command == "Output":
                if not self._pass_answer(words):
                    return self._result_so_far()
            elif command == "Error":
                self._note_error(words)
            elif command == "Scores":
                self._note_scores(words)
            elif command == "End":
                return result_of(self._merits_in(words), self._scores, self._forfeited, False)

    def _pass_answer(self, words: str) -> bool:
        """Pass a bot's answer to the judge. Return False if its failure has ended the game."""
        match words.split():
            case [seat, count] if count.isdecimal() and len(count) < 10:
                wanted: Wanted = int(count)
            case [seat, "until", _, *_]:
                wanted = words.partition("until")[2].strip()
            case _:
                raise _misspelt("Output", words, "SEAT N, or SEAT until WORD")
        number = self._seat_in("Output", seat)
        self._requests += 1
        if self._requests > LONGEST_GAME or self._size > MOST_SENT:
            raise ProgramFailed(
                f"did not end within {LONGEST_GAME:,} turns and {MOST_SENT // MB} MB"
            )
        if wanted == 0:
            return True
        if number not in self._forfeited and (answer := self._ask(number, wanted)) is not None:
            self._judge.send(answer + "\n")
            if self._table.has_seen_enough and self._table.has_seen_enough(True):
                raise SeenEnough
        elif self._table.program.forfeit_line:
            self._judge.send(f"###Forfeit {number}\n")
        else:
            return False
        return True

    def _ask(self, number: int, wanted: Wanted) -> str | None:
        """Ask one bot, and add the turn. Return its answer, or None if it has forfeited."""
        seat, table = self._seats[number], self._table
        sent, seat.unsent = seat.unsent, ""
        seat.last_turn = len(self._turns)
        try:
            if (bot := seat.bot) is None:
                bot = seat.bot = LineBot(
                    table.bots[number], table.supervisor, table.trace_of(number)
                )
            answer, us = bot.answer(sent, wanted)
            seat.record.count_answer(answer)
        except BotFault as fault:
            check_machine(table.bots[number].command)
            self._forfeited.add(number)
            self._turns.append(forfeit_turn(number, fault, sent))
            self._end_bot(number)
            return None
        stats = None
        if stderr := bot.take_stderr():
            seat.record.hear(stderr)
            stats = seat.record.take_stats()
        self._turns.append(Turn(number, answer, us, stats=stats, exchange=Exchange(sent)))
        return answer

    def _end_bot(self, number: int) -> None:
        """End a seat's bot. It is given time only if the judge had last words for it."""
        seat = self._seats[number]
        bot, seat.bot = seat.bot, None
        if number in self._forfeited:
            seat.unsent = ""
        if bot:
            bot.finish(seat.unsent)
            bot.close(EXIT_GRACE_SECONDS if seat.unsent else 0)
            seat.record.hear(bot.take_stderr())
            if (late := seat.record.take_stats()) and number not in self._forfeited:
                turn = self._turns[place := seat.last_turn or 0]
                self._turns[place] = turn._replace(stats={**(turn.stats or {}), **late})

    def _note_error(self, words: str) -> None:
        seat, _, error = words.strip().partition(" ")
        place = self._seats[self._seat_in("Error", seat)].last_turn
        if place is not None:
            self._add_to_turn(place, error=error.strip()[:LONGEST_NOTE])

    def _note_picture(self, picture: str) -> None:
        if self._turns:
            self._add_to_turn(-1, picture=picture)
        else:
            self._first_picture = picture

    def _note_scores(self, words: str) -> None:
        try:
            scores = [float(word) for word in words.split()]
        except ValueError:
            scores = []
        are_sound = all(isfinite(score) and abs(score) <= LARGEST_STAT for score in scores)
        if len(scores) != len(self._seats) or not are_sound:
            raise _misspelt("Scores", words, "a number for each seat")
        self._scores = list(map(round_score, scores))
        if self._turns:
            self._add_to_turn(-1, scores=self._scores)

    def _add_to_turn(self, place: int, **more: Any) -> None:
        turn = self._turns[place]
        self._turns[place] = turn._replace(exchange=(turn.exchange or Exchange())._replace(**more))

    def _seat_in(self, command: str, word: str) -> int:
        if (number := self._numbers.get(word.strip())) is None:
            raise _misspelt(command, f" {word.strip()}", f"a seat from 0 to {len(self._seats) - 1}")
        return number

    def _merits_in(self, words: str) -> list[float]:
        """Read the places in an `###End` line, which must name each seat once."""
        places = words.split()
        if sorted("".join(places)) != list(self._numbers):
            raise _misspelt("End", words, "every seat once, the best first")
        merits = {seat: -place for place, seats in enumerate(places) for seat in seats}
        return [merits[seat] for seat in self._numbers]

    def _result_so_far(self) -> Result:
        """Rank a game that a forfeit has cut short, by the last scores that the judge gave."""
        return result_of(self._scores, self._scores, self._forfeited, is_cut_short=True)

    def _last_answer(self) -> str:
        if not self._turns:
            return ""
        last = self._turns[-1]
        return f"The last answer that it got was {quote(last.move)}, from seat {last.seat}."


def _misspelt(command: str, words: str, wanted: str) -> ProgramFailed:
    return ProgramFailed(f"printed {quote(f'###{command}{words}')}, where it should give {wanted}")
