"""A bot's time. It is wall time, less the time that the machine kept the bot waiting."""

from time import perf_counter_ns, process_time_ns

from referee.base.countdown import STANDSTILL_SECONDS
from referee.engine.processes import system
from referee.engine.processes.supervisor import cpu_between, demand_between
from referee.engine.processes.system import Usage

# Waiting is excused up to this many times the limit, or this long if that is more.
_ALLOWANCE_FACTOR = 4
_LEAST_ALLOWANCE_US = 1_000_000
# The referee looks at the clock every 50 ms. A longer gap than this shows that it was held up.
_USUAL_GAP_NS = 70_000_000
_STANDSTILL_NS = int(STANDSTILL_SECONDS * 1e9)
_WAKING_NS = 1_000_000_000  # after a standstill, processes and their memory come back one by one
# Interrupts and the kernel's own threads take up to this long of a turn, and this part besides.
_KERNEL_NS, _KERNEL_SHARE = 200_000, 50
# Past this much traffic in one turn, the time to show it counts, so an endless print times out.
_SHOWN_FREE_BYTES = 256 * 1024


class Stopwatch:
    """Times one answer. `before` is the bot's usage when it was asked, or not long before."""

    def __init__(self, began: int, before: Usage, limit_us: int, cores: int, debt_ns: int) -> None:
        self.began = began
        self.limit_us = limit_us
        self.rivals_ns = 0  # for which they ran off turn, which adds to the allowance
        self.cpu_clock_ns: int | None = None  # the bot's when it was asked, if that was read
        self._before = before
        self._cores = cores
        self._debt_ns = debt_ns  # time that it took while it was meant to be paused
        self._allowance_ns = 1000 * max(_ALLOWANCE_FACTOR * limit_us, _LEAST_ALLOWANCE_US)
        self._looked = began
        self._worked = self._worked_at_start = process_time_ns()
        self._held_up_ns = 0
        self._standstill_ns = 0
        self._shown_bytes = 0

    @property
    def stood_still(self) -> bool:
        return self._standstill_ns > 0

    def look(self, own_wait_ns: int) -> int:
        """The time now. `own_wait_ns` is a recent reading of the referee's wait for a core."""
        before, self._looked = self._looked, perf_counter_ns()
        worked_before, self._worked = self._worked, process_time_ns()
        gap = self._looked - before
        if gap > _USUAL_GAP_NS:
            gap -= system.own_wait_ns() - own_wait_ns
            if gap - (self._worked - worked_before) > _STANDSTILL_NS:
                self._standstill_ns += gap
                self.excuse(_WAKING_NS)
            else:
                self.excuse(max(0, gap - _USUAL_GAP_NS))
        return self._looked

    def elapsed_us(self, now: int) -> int:
        return (now - self.began + self._debt_ns) // 1000

    def excuse(self, ns: int) -> None:
        """Note a stretch in which the referee could not have seen an answer."""
        self._held_up_ns += ns

    def stop_for_showing(self, size: int, ns: int) -> None:
        """Leave out the time that showing traffic took: a pager can hold it up for ever."""
        self._shown_bytes += size
        self._looked += ns
        if self._shown_bytes <= _SHOWN_FREE_BYTES:
            self.began += ns

    def charged_us(self, now: int, usage: Usage, late_ns: int = 0) -> int:
        """The time to charge. `late_ns` is how long the referee itself took to notice."""
        wall, cpu = self._wall_ns(now), self._cpu_ns(usage)
        # The thread that wanted a core for longest shows how long the bot was kept waiting.
        # Waiting behind the bot's own threads and processes does not count.
        wanted, kept_waiting = demand_between(self._before, usage)
        waited = max(0, min(wanted - cpu, kept_waiting)) + late_ns + self._held_up_ns
        excused = min(waited, self._allowance_ns + self.rivals_ns)
        return (max(wall - excused, self._busy_ns(cpu, wall)) + self._debt_ns) // 1000

    def charged_if_alone_us(self, now: int, cpu_clock_ns: int | None) -> int | None:
        """The time to charge, if the bot's CPU clock shows that only we shared its core."""
        if cpu_clock_ns is None or self.cpu_clock_ns is None or self._standstill_ns:
            return None
        cpu, wall = cpu_clock_ns - self.cpu_clock_ns, now - self.began
        listening = self._worked - self._worked_at_start
        if 0 <= wall - cpu <= listening + _KERNEL_NS + wall // _KERNEL_SHARE:
            return (cpu + self._debt_ns) // 1000
        return None

    def expired(self, now: int, usage: Usage) -> bool:
        if self.charged_us(now, usage) <= self.limit_us:
            return False
        # The kernel counts a wait for a core only when it ends, so one in progress is unseen.
        wall, limit = self._wall_ns(now), 1000 * self.limit_us
        used = self._busy_ns(self._cpu_ns(usage), wall) + self._debt_ns
        if used >= limit or wall >= limit + self._allowance_ns + self.rivals_ns:
            return True
        return not (usage.runnable or any(map(system.wants_a_core, usage.threads)))

    def _cpu_ns(self, usage: Usage) -> int:
        cpu, when_read = cpu_between(self._before, usage), self._before.cpu_clock_ns
        if self.cpu_clock_ns is None or when_read is None:
            return cpu
        return max(0, cpu - (self.cpu_clock_ns - when_read))  # less its moves since that reading

    def _wall_ns(self, now: int) -> int:
        return now - self.began - self._standstill_ns

    def _busy_ns(self, cpu: int, wall: int) -> int:
        """Time on a core, which is always charged. A bot on extra cores can pass wall time."""
        busy = cpu // self._cores
        # A paused virtual machine may put the whole pause down to the thread that was running.
        if self._standstill_ns:
            return min(busy, wall)
        # An old reading includes earlier moves, so it proves nothing beyond the wall time.
        is_fresh = self.cpu_clock_ns is not None or self._before.taken_ns > self.began - 1_000_000
        return busy if is_fresh else min(busy, wall)
