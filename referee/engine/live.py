"""Plays one game between running bots."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from referee.base.limits import Limits
from referee.base.text import quoted
from referee.engine.table import Table
from referee.errors import BotFault, RunError
from referee.games import IllegalMove
from referee.logs.model import Result, Turn
from referee.processes.child import Command
from referee.processes.crew import Crew
from referee.wire.bot import Bot
from referee.wire.inbox import LONGEST_LINE

LONGEST_GAME = 100_000
_LEGAL_MOVES_SHOWN = 8

# Given the turns so far, a person's move.
AskPerson = Callable[[list[Turn]], str]
# Takes a seat, and then what a `Trace` takes.
SeatTrace = Callable[[int, str, bytes], None]


class Venue:
    """Starts and ends the bots of game after game. Use it only in a worker.

    A name with no command is a person. With `reuse`, a bot that offers is kept for its next game
    in the same seat; a deal is played once from each seat, so no process sees a deal twice.
    """

    def __init__(
        self,
        commands: Mapping[str, Command],
        limits: Limits,
        *,
        reuse: bool = False,
        trace: SeatTrace | None = None,
        ask_person: AskPerson | None = None,
    ) -> None:
        self.crew = Crew()
        self.stderr: dict[int, bytes] = {}  # of the last game, by seat
        self._commands = commands
        self._limits = limits
        self._reuse = reuse
        self._trace = trace
        self._ask_person = ask_person
        self._kept: dict[tuple[str, int], Bot] = {}
        self._not_to_keep: set[str] = set()

    def play(self, table: Table, names: Sequence[str], seed: str) -> tuple[list[Turn], Result]:
        self.stderr = {}
        self.crew.patrol()
        bots: dict[int, Bot] = {}
        turns: list[Turn] = []
        for seat, name in enumerate(names):
            try:
                if name in self._commands:
                    bots[seat] = self._seated(name, seat, table.start_text(seat, seed))
            except BotFault as fault:
                turns.append(Turn(seat, forfeit=fault.kind, detail=fault.detail, at="start"))
        if turns:
            table.forfeit({turn.seat: turn.forfeit or "" for turn in turns})
        self._take_turns(table, bots, turns)
        result = table.result()
        for seat, bot in bots.items():
            bot.finish(table.end_text(seat, result))
            if self._reuse and bot.reusable and names[seat] not in self._not_to_keep:
                self._kept[names[seat], seat] = bot
            else:
                bot.close()
            self._keep_stderr(seat, bot)
        return turns, result

    def close(self) -> None:
        while self._kept:
            self._kept.popitem()[1].close()

    def _seated(self, name: str, seat: int, start: str) -> Bot:
        if bot := self._kept.pop((name, seat), None):
            with suppress(BotFault):
                bot.begin(start)
                return bot
            # What went wrong between games belongs to neither. Do without reuse from now on.
            self._not_to_keep.add(name)
            bot.close(grace=0)
        trace = partial(self._trace, seat) if self._trace else None
        bot = Bot(self._commands[name], self._limits, self.crew, trace)
        try:
            bot.begin(start)
        except BotFault:
            self._expel(seat, bot)
            raise
        return bot

    def _take_turns(self, table: Table, bots: dict[int, Bot], turns: list[Turn]) -> None:
        state = table.state
        for _ in range(LONGEST_GAME):
            if (seat := state.seat) is None:
                return
            if (bot := bots.get(seat)) is None:
                turns.append(Turn(seat, table.play(self._persons_move(table, turns))))
                continue
            text = table.turn_text(seat, bot.clock.go)
            if len(text) > LONGEST_LINE // 4:
                _check_line_lengths(table, text)
            try:
                (_, move, note), us = bot.ask(text)
                try:
                    turns.append(Turn(seat, table.play(move), us, note))
                except IllegalMove as error:
                    raise illegal_move(table, bot, move, error) from None
            except BotFault as fault:
                if not state.legal():
                    raise _broken(table, f"gave seat {seat} the turn with no legal move") from None
                self._expel(seat, bots.pop(seat))
                turns.append(Turn(seat, forfeit=fault.kind, detail=fault.detail))
                table.forfeit({seat: fault.kind})
        raise _broken(table, f"did not end within {LONGEST_GAME:,} turns")

    def _persons_move(self, table: Table, turns: list[Turn]) -> str:
        if self._ask_person is None:
            raise RunError(f"nobody sits in seat {table.state.seat}")
        self.crew.pause_all_but(None)
        return self._ask_person(turns)

    def _expel(self, seat: int, bot: Bot) -> None:
        bot.close(grace=0)
        self._keep_stderr(seat, bot)

    def _keep_stderr(self, seat: int, bot: Bot) -> None:
        if said := bot.take_stderr():
            self.stderr[seat] = said


def illegal_move(table: Table, bot: Bot, move: str, error: IllegalMove) -> Exception:
    legal = list(table.state.legal())
    if move in legal:
        return _broken(table, f"refused {quoted(move)}, which it had listed as legal: {error}")
    shown = " ".join(legal[:_LEGAL_MOVES_SHOWN]) + (" …" if legal[_LEGAL_MOVES_SHOWN:] else "")
    detail = f"{quoted(move)} is not legal: {error!s:.300}; legal moves: {shown}"
    return bot.sent_stale_move(move) or BotFault("illegal", detail)


def _check_line_lengths(table: Table, text: str) -> None:
    if max(map(len, text.encode().split(b"\n"))) > LONGEST_LINE:
        raise _broken(table, "made a line of more than 64 KiB for a bot")


def _broken(table: Table, problem: str) -> RunError:
    return RunError(f"the game {table.game.name} {problem}; `referee check-game` finds such faults")
