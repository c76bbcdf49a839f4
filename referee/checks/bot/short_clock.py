"""Shows an engine a short clock, so that games which only test its moves are soon over.

The true limits are still the ones enforced, and only a fault on the true clock fails a step.
"""

from dataclasses import replace

from referee.checks.bot.session import Session, SessionReport
from referee.engine.limits import Limits

_LONG_MOVE_US = 100_000  # an engine that never thinks for longer is left alone
_SHORT_MOVE_US = 20_000


def shortened(limits: Limits, slowest_us: int) -> Limits | None:
    """Scale the times so that an engine's slowest move becomes short, or return None if it is."""
    if slowest_us <= _LONG_MOVE_US:
        return None

    def scaled(ms: int) -> int:
        return ms and max(1, ms * _SHORT_MOVE_US // slowest_us)

    return replace(
        limits,
        move_ms=scaled(limits.move_ms),
        bank_ms=scaled(limits.bank_ms),
        increment_ms=scaled(limits.increment_ms),
    )


def back_to_the_fault(session: Session, failed: SessionReport) -> Session:
    """Return the session with the game that failed repeated up to the position of its fault.

    With longer to think the engine would play other moves, and never meet that position.
    """
    scripts, log = list(session.scripts), failed.games[-1].log
    if log:
        place = len(failed.games) - 1
        scripts[place] = scripts[place]._replace(opening=log.turns[:-1])
    return session._replace(scripts=scripts)
