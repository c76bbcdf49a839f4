"""A dialect in the manner of GTP: every command gets a reply, which a blank line ends."""

from referee.engine.dialects.interface import MOVE, READY, Answer, Dialect, Terms
from referee.errors import BotFault


class Chatty(Dialect):
    terms = Terms(start="hello", ready="=", go="choose", move="= MOVE")

    def __init__(self):
        self._owed = []  # for each reply still to come, the answer that it is, or None
        self._reply = ""

    def start(self, start, clock):
        self._start, self._told = start, 0
        self._owed.append(READY)
        yield "hello\n"
        self._owed.append(READY)
        yield f"sit {self._reply} {start.seat}\n"

    def turn(self, clock):
        turns, self._told = self._start.turns[self._told :], len(self._start.turns)
        rivals = [turn.move for turn in turns if turn.move and turn.seat != self._start.seat]
        self._owed += [None] * len(rivals) + [MOVE]
        text = "".join(f"saw {move}\n" for move in rivals)
        return f"{text}choose {self._start.state.legal_line()}\n"

    def read(self, line):
        if line.startswith("?"):
            raise BotFault("protocol", "refused a command")
        if line.startswith("="):
            self._reply = line[1:].strip()
        elif not line and self._owed and (kind := self._owed.pop(0)):
            return Answer(kind, self._reply, reusable=True)
        return None

    def quit(self):
        return "bye\n"
