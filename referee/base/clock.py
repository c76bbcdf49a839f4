"""What a seat has left of its time."""

from referee.base.units import show_time
from referee.engine.limits import Limits


def less_margin(ms: int) -> int:
    """The time to tell a program that may use all it is told. A 0 could mean no limit."""
    return max(1, ms // 2, ms - min(100, 10 + ms // 20))


class Clock:
    """One seat's move limit and bank for one game."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.move_us = limits.move_ms * 1000
        self.bank_us = limits.bank_ms * 1000
        self.increment_us = limits.increment_ms * 1000

    def spend(self, us: int) -> None:
        if us > self.move_us and self.limits.clock:
            self.bank_us = max(0, self.bank_us - (us - self.move_us))

    def add_increment(self) -> None:
        self.bank_us += self.increment_us

    def moved(self, us: int) -> None:
        self.spend(us)
        self.add_increment()

    def described(self) -> str:
        move, bank = show_time(self.limits.move_ms), show_time(self.bank_us // 1000)
        if not self.limits.bank_ms and not self.bank_us:
            return move
        if self.bank_us == self.limits.bank_ms * 1000:
            return f"{move} and the {bank} bank"
        return f"{move} and the {bank} left in the bank"
