"""Seats named bots for game after game, and ends or keeps their processes in between."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial

from referee.engine.bot_settings import Params
from referee.engine.limits import Limits
from referee.engine.logs.model import Result, Turn
from referee.engine.loop import play_game
from referee.engine.opening import OpeningSeat
from referee.engine.position import Position
from referee.engine.processes.child import Command
from referee.engine.processes.supervisor import Supervisor
from referee.engine.seats import AskPerson, PersonSeat, ProcessSeat, Seat
from referee.errors import RunError

# Takes a seat, and then what a `Trace` takes.
SeatTrace = Callable[[int, str, bytes], None]

_MOST_IDLE = 6


class Launcher:
    """Plays games among the bots in `commands`. Use it only in a worker.

    A name with no command is a person. With `reuse`, a bot that offers to play again is kept for
    its next game in the same seat. A deal is played once from each seat, so no process sees a deal
    twice.
    """

    def __init__(
        self,
        commands: Mapping[str, Command],
        *,
        reuse: bool = False,
        trace: SeatTrace | None = None,
        ask_person: AskPerson | None = None,
    ) -> None:
        self.stderr: dict[int, bytes] = {}  # of the last game, by seat
        self.group = 0  # a process is kept only for later games of its own group
        self.opening: Sequence[Turn] = ()  # the turns that each game begins with
        self._supervisor = Supervisor()
        self._commands = commands
        self._reuse = reuse
        self._trace = trace
        self._ask_person = ask_person
        self._kept: dict[tuple[str, int, int], ProcessSeat] = {}
        self._not_to_keep: set[str] = set()

    def play(
        self,
        position: Position,
        names: Sequence[str],
        seed: str,
        limits: Sequence[Limits],
        params: Mapping[int, Params],
    ) -> tuple[list[Turn], Result]:
        """Play one game, and return its turns and result.

        `names`, `limits` and `params` are by seat.
        """
        self.stderr = {}
        self._supervisor.measure_all_if_due()
        seats: list[Seat] = []
        for number, name in enumerate(names):
            seat = self._seat(name, number, limits[number])
            seat.limits, seat.params = limits[number], params.get(number, {})
            seats.append(seat)
        opened = [OpeningSeat(seat, self.opening) for seat in seats] if self.opening else seats
        played = play_game(position, opened, seed)
        for number, seat in enumerate(seats):
            if isinstance(seat, ProcessSeat):
                self._keep_or_close(names[number], number, seat)
        return played

    def close(self) -> None:
        """End every process that was kept."""
        while self._kept:
            self._kept.popitem()[1].close()

    def make_room_for(self, names: Container[str]) -> None:
        """End the oldest processes of other bots, so that a large field fits in memory."""
        idle = [key for key in self._kept if key[0] not in names]
        for key in idle[:-_MOST_IDLE]:
            self._kept.pop(key).close()

    def _seat(self, name: str, number: int, limits: Limits) -> Seat:
        """Return the bot's kept seat if its limits are the same, or else a new one."""
        if kept := self._kept.pop((name, number, self.group), None):
            if kept.limits is limits or kept.limits == limits:
                return kept
            kept.close()
        if name in self._commands:
            trace = partial(self._trace, number) if self._trace else None
            return ProcessSeat(self._commands[name], limits, self._supervisor, trace)
        if self._ask_person is None:
            raise RunError(f"nobody sits in seat {number}")
        return PersonSeat(self._ask_person, self._supervisor)

    def _keep_or_close(self, name: str, number: int, seat: ProcessSeat) -> None:
        """After a game, check the bot's watched files, keep or end it, and collect its stderr."""
        if watched := self._commands[name].watched:
            watched.check()
        if seat.restarted:
            self._not_to_keep.add(name)
        if self._reuse and seat.running and seat.bot.reusable and name not in self._not_to_keep:
            self._kept[name, number, self.group] = seat
        else:
            seat.close()
        if said := seat.take_stderr():
            self.stderr[number] = said
