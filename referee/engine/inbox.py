"""Turns the bytes that a bot writes into answers, in bounded memory."""

from referee.engine.dialects.interface import LONGEST_LINE, Answer, Dialect
from referee.errors import BotFault

_OPENING_KEPT = 8192
_MANY_LINES = 100
_MOST_PUT_OFF = 8192


class Inbox:
    """Holds answers in order. What goes wrong becomes `fault`, raised once they are used up."""

    def __init__(self, dialect: Dialect) -> None:
        self.answers: list[Answer] = []
        self.fault: BotFault | None = None
        self.unfinished = b""  # a line with no newline yet
        self.opening: bytes | None = b""  # the end of its output, until its first answer
        self._dialect = dialect
        self._received = 0  # bytes since the last answer
        self._put_off = b""

    @property
    def empty(self) -> bool:
        return not (
            self.answers or self.unfinished or self._received or self._put_off or self.fault
        )

    def feed_lazily(self, data: bytes) -> bool:
        """True if it was put off: lines are far cheaper read together than as each wakes us."""
        waiting = self._put_off + data
        may_wait = data and len(waiting) < _MOST_PUT_OFF and not self.unfinished
        if may_wait and not self._dialect.may_answer(waiting):
            self._put_off = waiting
            return True
        self.feed(data)
        return False

    def feed(self, data: bytes) -> None:
        data, self._put_off = self._put_off + data, b""
        if self.fault:
            return
        if self.opening is not None:
            self.opening = (self.opening + data)[-_OPENING_KEPT:]
        data = self.unfinished + data
        is_small = self._received + len(data) <= LONGEST_LINE
        if is_small and (answer := self._dialect.read_at_once(data)):
            self.answers.append(answer)
            self.unfinished, self._received, self.opening = b"", 0, None
            return
        *lines, self.unfinished = data.split(b"\n")
        if len(lines) > _MANY_LINES and not self._dialect.may_matter(data):
            # Reading chatter line by line would use up the bot's time before it counts as a flood.
            skipped, lines = lines[:-1], [max(lines, key=len), lines[-1]]
            self._received += sum(map(len, skipped)) + len(skipped) - len(lines[0]) - 1
        for line in lines:
            self._received += len(line) + 1
            if self._flooded(line, 0):
                return
            try:
                answer = self._dialect.read(line.decode(errors="replace").lstrip("\ufeff"))
            except BotFault as fault:
                self.fault = fault
                return
            if answer:
                self.answers.append(answer)
                self._received, self.opening = 0, None
        self._flooded(self.unfinished, len(self.unfinished))

    def _flooded(self, line: bytes, uncounted: int) -> bool:
        if len(line) > LONGEST_LINE and len(line.removesuffix(b"\r")) > LONGEST_LINE:
            excess = "a line of more than 64 KiB"
        elif self._received + uncounted > self._dialect.most_per_turn:
            excess = f"more than {self._dialect.most_per_turn >> 20} MiB in one turn"
        else:
            return False
        self.fault = BotFault("flood", f"wrote {excess}; send debugging output to stderr")
        self.unfinished = b""
        return True
