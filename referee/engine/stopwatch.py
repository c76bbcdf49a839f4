"""Works out the time to charge a bot: wall time, less the time that the machine kept it waiting.

A bot is never charged less than it computed, and whatever it computed while it should have been
paused is added. docs/reference/sandbox.md gives the rule to users.
"""

from time import perf_counter_ns, process_time_ns

from referee.base.countdown import STANDSTILL_SECONDS
from referee.engine.processes import system
from referee.engine.processes.system import Usage

# Waiting is excused up to this many times the limit, or for this long if that is more.
_MOST_EXCUSED_LIMITS = 4
_ALWAYS_EXCUSABLE_US = 1_000_000
# The referee reads the stopwatch every 50 ms. A longer gap than this shows that it was held up.
_USUAL_GAP_NS = 70_000_000
_STANDSTILL_NS = int(STANDSTILL_SECONDS * 1e9)
_WAKING_NS = 1_000_000_000  # after a standstill, processes and their memory come back one by one
# Past this much traffic in one turn, the time to show it counts, so an endless print times out.
_SHOWN_FREE_BYTES = 256 * 1024


class Stopwatch:
    """Times one answer. Moments are in nanoseconds, by `perf_counter_ns`.

    `before` is the bot's usage when it was asked, or not long before. `debt_ns` is the time for
    which it ran, before this turn, while it should have been paused.
    """

    def __init__(self, began: int, before: Usage, limit_us: int, cores: int, debt_ns: int) -> None:
        self.began = began
        self.limit_us = limit_us
        self.rivals_ns = 0  # how long rivals ran off turn; that much more waiting is excused
        self._before = before
        self._cores = cores
        self._debt_ns = debt_ns
        self._most_excused_ns = 1000 * max(_MOST_EXCUSED_LIMITS * limit_us, _ALWAYS_EXCUSABLE_US)
        self._last_read = began
        self._own_cpu_ns = process_time_ns()
        self._held_up_ns = 0
        self._standstill_ns = 0
        self._shown_bytes = 0

    @property
    def stood_still(self) -> bool:
        """Whether the whole machine stopped during this turn, as when a laptop sleeps."""
        return self._standstill_ns > 0

    def read(self, own_wait_ns: int) -> int:
        """Return the time now, and excuse any unusually long gap since the last reading.

        `own_wait_ns` is a recent value of `system.own_wait_ns`. The referee's wait for a core is
        left out of the gap, because `charged_us` is given that as `late_ns`.
        """
        before, self._last_read = self._last_read, perf_counter_ns()
        own_cpu_before, self._own_cpu_ns = self._own_cpu_ns, process_time_ns()
        gap = self._last_read - before
        if gap > _USUAL_GAP_NS:
            gap -= system.own_wait_ns() - own_wait_ns
            if gap - (self._own_cpu_ns - own_cpu_before) > _STANDSTILL_NS:
                self._standstill_ns += gap
                self.excuse(_WAKING_NS)
            else:
                self.excuse(max(0, gap - _USUAL_GAP_NS))
        return self._last_read

    def elapsed_us(self, now: int) -> int:
        """Return the wall time and the debt, with nothing excused."""
        return (now - self.began + self._debt_ns) // 1000

    def excuse(self, ns: int) -> None:
        """Excuse a stretch in which the referee could not have seen an answer."""
        self._held_up_ns += ns

    def stop_for_showing(self, size: int, ns: int) -> None:
        """Leave out the time that showing traffic took, since a pager can hold it up for ever."""
        self._shown_bytes += size
        self._last_read += ns
        if self._shown_bytes <= _SHOWN_FREE_BYTES:
            self.began += ns

    def charged_us(self, now: int, usage: Usage, late_ns: int = 0) -> int:
        """Return the time to charge. `late_ns` is how long the referee itself waited for a core."""
        wall, cpu = self._wall_ns(now), usage.cpu_since(self._before)
        # The thread that wanted a core for longest shows how long the bot was kept waiting.
        # Waiting behind the bot's own threads and processes does not count.
        wanted, kept_waiting = usage.demand_since(self._before)
        waited = max(0, min(wanted - cpu, kept_waiting)) + late_ns + self._held_up_ns
        excused = min(waited, self._most_excused_ns + self.rivals_ns)
        return (max(wall - excused, self._busy_ns(cpu, wall)) + self._debt_ns) // 1000

    def expired(self, now: int, usage: Usage) -> bool:
        """Whether a bot that has not answered yet is surely out of time."""
        if self.charged_us(now, usage) <= self.limit_us:
            return False
        wall, limit = self._wall_ns(now), 1000 * self.limit_us
        used = self._busy_ns(usage.cpu_since(self._before), wall) + self._debt_ns
        if used >= limit or wall >= limit + self._most_excused_ns + self.rivals_ns:
            return True
        # The kernel counts a wait for a core only when it ends, so one in progress is unseen.
        return not (usage.runnable or any(map(system.wants_a_core, usage.threads)))

    def _wall_ns(self, now: int) -> int:
        return now - self.began - self._standstill_ns

    def _busy_ns(self, cpu: int, wall: int) -> int:
        """Return the time on a core, which is always charged.

        It can exceed the wall time, for a bot that takes more cores than it was given.
        """
        busy = cpu // self._cores
        # A paused virtual machine may put the whole pause down to the thread that was running.
        if self._standstill_ns:
            return min(busy, wall)
        # An old reading includes earlier moves, so it proves nothing beyond the wall time.
        is_fresh = self._before.taken_ns > self.began - 1_000_000
        return busy if is_fresh else min(busy, wall)
