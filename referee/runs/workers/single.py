"""Plays one game in a worker, passing its traffic and a person's moves through the referee."""

from collections.abc import Callable, Sequence
from typing import cast

from referee.engine.launcher import SeatTrace
from referee.engine.logs.model import Log, Turn
from referee.engine.processes.channel import Channel
from referee.engine.processes.worker import Worker
from referee.engine.seats import AskPerson
from referee.games.interface import Deal
from referee.runs.workers.games import GameRunner, Setup


def play_one(
    setup: Setup,
    names: Sequence[str],
    seed: str,
    deal: Deal,
    trace: SeatTrace | None = None,
    ask_person: AskPerson | None = None,
    meanwhile: Callable[[], object] = lambda: None,
    opening: Sequence[Turn] = (),
) -> tuple[Log, dict[int, bytes]]:
    """Play a game, and return its log and the end of each seat's stderr.

    `meanwhile` is called while the bots start. The game begins with the turns in `opening`.
    """
    with Worker(_serve_one, setup, names, seed, deal, opening, trace is not None) as worker:
        meanwhile()
        while True:
            match worker.receive():
                case "trace", traffic if trace:
                    trace(*traffic)
                case "ask", question if ask_person:
                    worker.send(ask_person(*question))
                case "done", outcome:
                    return cast(tuple[Log, dict[int, bytes]], outcome)


def _serve_one(
    channel: Channel,
    setup: Setup,
    names: Sequence[str],
    seed: str,
    deal: Deal,
    opening: Sequence[Turn],
    traced: bool,
) -> None:
    def trace(*traffic: object) -> None:
        channel.send(("trace", traffic))

    def ask_person(seat: int, turns: Sequence[Turn]) -> str:
        channel.send(("ask", (seat, turns)))
        return cast(str, channel.receive())

    runner = GameRunner(setup, trace if traced else None, ask_person)
    runner.launcher.opening = opening
    log = runner.play(names, seed, deal, {})
    channel.send(("done", (log, runner.launcher.stderr)))
