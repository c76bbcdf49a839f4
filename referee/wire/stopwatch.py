"""A bot's time. It is wall time, less the time that the machine kept the bot waiting."""

from time import perf_counter_ns

from referee.processes.supervisor import cpu_between
from referee.processes.system import Usage

# Waiting is excused up to this many times the limit, or this long if that is more.
_ALLOWANCE_FACTOR = 4
_LEAST_ALLOWANCE_US = 1_000_000
# Past this much traffic in one turn, the time to show it counts, so an endless print times out.
_SHOWN_FREE_BYTES = 256 * 1024


class Stopwatch:
    """Times one answer. `before` is the bot's usage when it was asked, or not long before."""

    def __init__(self, began: int, before: Usage, limit_us: int, cores: int, debt_ns: int) -> None:
        self.began = began
        self.limit_us = limit_us
        self._before = before
        self._cores = cores
        self._debt_ns = debt_ns  # time that it took while it was meant to be paused
        self._allowance_ns = 1000 * max(_ALLOWANCE_FACTOR * limit_us, _LEAST_ALLOWANCE_US)
        self._frozen_ns = 0
        self._shown_bytes = 0

    def elapsed_us(self) -> int:
        return (perf_counter_ns() - self.began + self._debt_ns) // 1000

    def excuse(self, ns: int) -> None:
        """Note a stretch in which the whole machine stood still."""
        self._frozen_ns += ns

    def stop_for_showing(self, size: int, ns: int) -> None:
        """Leave out the time that showing traffic took: a pager can hold it up for ever."""
        self._shown_bytes += size
        if self._shown_bytes <= _SHOWN_FREE_BYTES:
            self.began += ns

    def charged_us(self, now: int, usage: Usage, late_ns: int = 0) -> int:
        """The time to charge. `late_ns` is how long the referee itself took to notice."""
        wall, cpu = now - self.began, cpu_between(self._before, usage)
        # The thread that wanted a core for longest shows how long the bot was kept waiting.
        # Waiting behind the bot's own threads and processes does not count.
        wanted = max(
            (
                sum(times) - sum(self._before.threads.get(t, ()))
                for t, times in usage.threads.items()
            ),
            default=0,
        )
        excused = min(max(0, wanted - cpu) + late_ns + self._frozen_ns, self._allowance_ns)
        return (max(wall - excused, self._busy_ns(cpu, wall)) + self._debt_ns) // 1000

    def expired(self, usage: Usage) -> bool:
        now = perf_counter_ns()
        if self.charged_us(now, usage) <= self.limit_us:
            return False
        # The kernel counts a wait for a core only when it ends, so one in progress is unseen.
        used_ns = self._busy_ns(cpu_between(self._before, usage), now - self.began) + self._debt_ns
        in_allowance = now - self.began < 1000 * self.limit_us + self._allowance_ns
        return not (usage.runnable and in_allowance and used_ns < 1000 * self.limit_us)

    def _busy_ns(self, cpu: int, wall: int) -> int:
        """Time on a core, which is always charged. A bot on extra cores can pass wall time."""
        busy = cpu // self._cores
        # An old reading includes earlier moves, so it proves nothing beyond the wall time.
        return busy if self._before.taken_ns > self.began - 1_000_000 else min(busy, wall)
