"""A bot of a judge's game. It is sent the judge's own lines, and answers with lines."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from referee.base.text import quote
from referee.engine.conversation import Bot
from referee.engine.dialects.interface import (
    MOVE,
    OUTSIDE_TERMS,
    Answer,
    AnswerKind,
    Dialect,
    Start,
)
from referee.engine.limits import Clock
from referee.engine.outside.table import Contestant
from referee.engine.pipes import Trace
from referee.engine.processes.supervisor import Supervisor
from referee.errors import BotFault

COMMANDS = "Input|Output|Error|Picture|Scores|End"
# A judge may repeat a bot's words to its rival, where we would take them for the judge's own.
_FORGERY = re.compile(f"###(?:{COMMANDS}|Forfeit|Seed|Start)")
# Java and Python end a line at these too, and would take what follows for a rival's answer.
_LINE_BREAK = re.compile("[\r\x85\u2028\u2029]")

# How an answer ends: after so many lines, or with a line that is this word.
Wanted = int | str


class _Lines(Dialect):
    """Gathers a bot's lines into answers. Lines that nobody has asked for yet are kept."""

    terms = OUTSIDE_TERMS

    def __init__(self) -> None:
        self.spare: deque[str] = deque()
        self.wanted: Wanted | None = None
        self._lines: list[str] = []

    def start(self, start: Start, clock: Clock) -> Iterable[str]:
        return ()

    def turn(self, clock: Clock) -> str:
        return ""

    def read(self, line: str) -> Answer | None:
        if not line.isprintable():
            line = _LINE_BREAK.sub(" ", line.rstrip("\r"))
        if "###" in line and (forged := _FORGERY.search(line)):
            raise BotFault("protocol", f"wrote {quote(forged[0])}, which only the judge may write")
        if (wanted := self.wanted) is None:
            self.spare.append(line)
            return None
        lines = self._lines
        lines.append(line)
        if len(lines) != wanted and line.strip() != wanted:
            return None
        self.wanted, self._lines = None, []
        return Answer(MOVE, "\n".join(lines))

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        if unfinished:
            return "its last line had no newline: end each line with one, and flush"
        if self._lines and isinstance(self.wanted, str):
            return f"it did not end its answer with the line {quote(self.wanted)}"
        return f"it wrote {len(self._lines)} of {self.wanted} lines" if self._lines else None


class LineBot(Bot):
    """A running bot, on the same clock as any other. It may write lines before they are wanted."""

    may_answer_early = True

    def __init__(self, bot: Contestant, supervisor: Supervisor, trace: Trace | None) -> None:
        self._lines = _Lines()
        super().__init__(bot.command, self._lines, bot.limits, supervisor, trace)
        self._has_answered = False

    def answer(self, text: str, wanted: Wanted) -> tuple[str, int]:
        """Send `text`, and return the bot's answer with the microseconds that it is charged."""
        lines = self._lines
        lines.wanted = wanted
        while lines.spare and lines.wanted is not None:
            if early := lines.read(lines.spare.popleft()):
                self._inbox.answers.append(early)
                self._can_be_quick = False
        if not self._has_answered:
            return self._first_answer(text)
        answer, us = self.ask(text)
        self.clock.add_increment()
        return answer.move, us

    def _first_answer(self, text: str) -> tuple[str, int]:
        """Ask for an answer that may also use the bot's start time."""
        clock, limits = self.clock, self.limits
        self.clock = Clock(replace(limits, move_ms=limits.move_ms + limits.start_ms))
        answer, us = self.ask(text)
        self.clock, self._has_answered = clock, True
        clock.charge_move(max(0, us - limits.start_ms * 1000))
        return answer.move, us

    def _prompt_is_unread(self) -> bool:
        return bool(self._prompt) and super()._prompt_is_unread()
