"""Turns the bytes that a bot writes into the lines that matter, in bounded memory."""

from typing import NamedTuple

from referee.errors import BotFault

LONGEST_LINE = 64 * 1024
MOST_PER_TURN = 1024 * 1024
LONGEST_NOTE = 200
_MANY_LINES = 100


class Answer(NamedTuple):
    word: str  # "ready" or "move"
    text: str
    note: str | None = None


class Inbox:
    """Holds answers in order. A flood becomes `fault`, to be raised once they are used up."""

    def __init__(self) -> None:
        self.answers: list[Answer] = []
        self.fault: BotFault | None = None
        self.unfinished = b""  # a line with no newline yet
        self.last_ignored = ""
        self.starting = False  # at any other time, `ready` is only chatter
        self._note: str | None = None
        self._received = 0

    @property
    def empty(self) -> bool:
        return not (self.answers or self.unfinished or self._received or self.fault or self._note)

    def feed(self, data: bytes) -> None:
        if self.fault:
            return
        data = self.unfinished + data
        *lines, self.unfinished = data.split(b"\n")
        if len(lines) > _MANY_LINES and not self._may_matter(data):
            # Reading chatter line by line would use up the bot's time before it counts as a flood.
            skipped, lines = lines[:-1], [max(lines, key=len), lines[-1]]
            self._received += sum(map(len, skipped)) + len(skipped) - len(lines[0]) - 1
        for line in lines:
            self._received += len(line) + 1
            if self._flooded(line, 0):
                return
            self._read(line.decode(errors="replace").lstrip("\ufeff"))
        self._flooded(self.unfinished, len(self.unfinished))

    def _may_matter(self, data: bytes) -> bool:
        return b"move" in data or b"note" in data or (self.starting and b"ready" in data)

    def _read(self, line: str) -> None:
        word, *rest = line.split(None, 1) or [""]
        text = rest[0].rstrip() if rest else ""
        if word == "note":
            self._note = text[:LONGEST_NOTE] or None
        elif word == "move" or (word == "ready" and self.starting):
            self.answers.append(Answer(word, text, self._note if word == "move" else None))
            self.starting &= word != "ready"
            self._note, self._received, self.last_ignored = None, 0, ""
        elif word:
            self.last_ignored = line.strip()[:LONGEST_NOTE]

    def _flooded(self, line: bytes, uncounted: int) -> bool:
        if len(line) > LONGEST_LINE and len(line.removesuffix(b"\r")) > LONGEST_LINE:
            excess = "a line of more than 64 KiB"
        elif self._received + uncounted > MOST_PER_TURN:
            excess = "more than 1 MiB in one turn"
        else:
            return False
        self.fault = BotFault("flood", f"wrote {excess}; send debugging output to stderr")
        self.unfinished = b""
        return True
