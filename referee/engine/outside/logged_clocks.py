"""Works out the time that a judge's bots had, from the times in a log."""

from referee.engine.limits import Clock
from referee.engine.logs.model import Log


def times_allowed(log: Log) -> list[tuple[float, float]]:
    """Return each turn's move time and bank, in milliseconds, as they were when it began.

    A seat's first move time includes its start time.
    """
    clocks = [Clock(log.limits_of(seat)) for seat in range(len(log.players))]
    start_us = [clock.limits.start_ms * 1000 for clock in clocks]
    allowed = []
    for turn in log.turns:
        clock, extra_us = clocks[turn.seat], start_us[turn.seat]
        allowed.append(((clock.move_us + extra_us) / 1000, clock.bank_us / 1000))
        clock.charge_move(max(0, (turn.us or 0) - extra_us))
        start_us[turn.seat] = 0
    return allowed
