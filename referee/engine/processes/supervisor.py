"""All the programs that one worker is running, each with its whole tree of processes."""

import os
import signal
import time

from referee.engine.processes import keeper, proc, system
from referee.engine.processes.child import OWNER_VARIABLE, Child, Command
from referee.engine.processes.system import NO_USAGE, Usage

# Totals come in whole ticks, so the difference between two can be this much too high.
_TICK_ERROR_NS = 40_000_000
_PATROL_SECONDS = 0.1
_RESTFUL_SECONDS = 0.25  # between patrols, while nobody computes off turn
_WINDING_DOWN_NS = 1_000_000  # what a program may compute after its answer, and be left unpaused
_STILL_NS = 1_000_000_000  # a reading can miss a process as it starts, so none stands for longer
_LONGEST_STOP_SECONDS = 2
_MOST_YIELDS = 3
_UNSTARTED = (0, 0)


def cpu_between(before: Usage, after: Usage) -> int:
    """Nanoseconds on a core between two readings."""
    ran, earlier = 0, before.threads
    for thread, (ns, _) in after.threads.items():
        ran += ns - earlier.get(thread, _UNSTARTED)[0]
    return max(ran, after.total_ns - before.total_ns - _TICK_ERROR_NS)


def demand_between(before: Usage, after: Usage) -> tuple[int, int]:
    """The longest that any one thread wanted a core between two readings, and that any waited."""
    wanted, kept_waiting, earlier = 0, 0, before.threads
    for thread, (ran, waited) in after.threads.items():
        ran_before, waited_before = earlier.get(thread, _UNSTARTED)
        wanted = max(wanted, ran - ran_before + waited - waited_before)
        kept_waiting = max(kept_waiting, waited - waited_before)
    return wanted, kept_waiting


class ProcessTree(Child):
    """A program that can be measured and paused as a whole."""

    def __init__(self, command: Command, memory: int) -> None:
        super().__init__(command)
        self.memory = memory
        self.out_of_memory = False
        self.paused = False
        self.stopping: list[str] = []  # threads that may not yet have obeyed a stop or a kill
        self.orphans: list[int] = []
        self.usage = self.usage_when_paused = NO_USAGE
        self._group_is_stopped = False
        self.cpu_clock_ns: int | None = None  # as last read
        self.is_restless = False  # it has computed off turn, and so is always paused
        self.resting_since_ns: int | None = None  # by that clock, if it was left unpaused

    def read_cpu_clock(self) -> int | None:
        self.cpu_clock_ns = system.cpu_clock_ns(self.usage.groups)
        return self.cpu_clock_ns

    def ran_at_rest_ns(self) -> int | None:
        """What it has computed since it was left unpaused, if that is next to nothing."""
        if (since := self.resting_since_ns) is None:
            return None
        if (clock := self.read_cpu_clock()) is not None and 0 <= clock - since <= _WINDING_DOWN_NS:
            return clock - since
        self.resting_since_ns, self.is_restless = None, True
        return None

    def lies_still(self) -> bool:
        """Whether it is off turn, and has not run since it was measured, which was lately."""
        usage = self.usage
        is_off_turn = self.paused or self.resting_since_ns
        is_recent = usage.cpu_clock_ns and time.perf_counter_ns() - usage.taken_ns < _STILL_NS
        return bool(is_off_turn and is_recent and self.read_cpu_clock() == usage.cpu_clock_ns)

    def measure(self) -> None:
        """Read `usage`. A program over its memory is killed there and then."""
        if self.status is not None:
            roots = self.orphans
        elif self.sandboxed:  # its first process is bubblewrap's, and only adopts orphans
            roots = system.children(self.leader, again=True)
        else:
            roots = [self.pid, *self.orphans]
        self.usage = system.usage(roots, self.usage)
        self.cpu_clock_ns = self.usage.cpu_clock_ns
        if system.memory_over(self.usage, self.memory):
            self.out_of_memory = True
            self.stopping = list(self.usage.threads)
            self.signal_all(signal.SIGKILL)

    def signal_all(self, number: int) -> None:
        # Stopping a sandbox's first process would wake bubblewrap, so a lone program spares it.
        is_lone = self.sandboxed and len(self.usage.groups) == 1 and number != signal.SIGKILL
        by_group = self._group_is_stopped or not is_lone
        if by_group:
            keeper.signal_process(-self.leader, number)
            self._group_is_stopped = number == signal.SIGSTOP
        for pid, group in self.usage.groups.items():
            if group != self.leader or not by_group:
                keeper.signal_process(pid, number)


class Supervisor:
    """Starts, measures, pauses and ends a worker's programs."""

    def __init__(self) -> None:
        self.trees: list[ProcessTree] = []
        self.own_wait_ns = 0  # this process's wait for a core, as of the last patrol
        self._pid = os.getpid()
        self._next_patrol = 0.0

    def start(self, command: Command, memory: int) -> ProcessTree:
        tree = ProcessTree(command, memory)
        self.trees.append(tree)
        return tree

    def measure(self, tree: ProcessTree) -> Usage:
        self._assign_orphans()
        tree.measure()
        return tree.usage

    def pause(self, tree: ProcessTree) -> None:
        tree.paused, tree.resting_since_ns = True, None
        before, tree.usage_when_paused = tree.usage_when_paused.threads, self.measure(tree)
        tree.signal_all(signal.SIGSTOP)
        threads = tree.usage.threads
        if tree.usage.runnable or len(threads) > 1:
            tree.stopping = [tid for tid, times in threads.items() if times != before.get(tid)]

    def pause_all_but(self, mover: ProcessTree | None) -> None:
        """Any that has rested since its answer is left as it is."""
        # One that has stopped resting is found once it has disturbed a mover, which is then paused.
        is_calm = mover and mover.resting_since_ns
        for tree in self.trees:
            if tree is mover or tree.paused or (is_calm and tree.resting_since_ns):
                continue
            if tree.ran_at_rest_ns() is None:
                self.pause(tree)

    def await_all_but(self, mover: ProcessTree) -> None:
        """Let the others come to rest. A thread stops only once its system call is over."""
        for tree in self.trees:
            if tree.stopping and tree is not mover:
                for _ in tree.stopping[:_MOST_YIELDS]:  # each needs the core, to stop
                    os.sched_yield()
                give_up, nap = time.monotonic() + _LONGEST_STOP_SECONDS, 0.0001
                while any(map(system.wants_a_core, tree.stopping)) and time.monotonic() < give_up:
                    time.sleep(nap)
                    nap = min(2 * nap, 0.005)
                    self.patrol()
                tree.stopping = []

    def taken_off_turn_ns(self) -> int:
        """How long those who are paused have competed for a core nonetheless, as last measured."""
        readings = [(tree.usage_when_paused, tree.usage) for tree in self.trees if tree.paused]
        return sum(max(cpu_between(*pair), *demand_between(*pair)) for pair in readings)

    def pause_afresh(self) -> None:
        """Whatever wakes a stopped machine wakes the paused too, which is no fault of theirs."""
        for tree in self.trees:
            if tree.paused:
                self.pause(tree)

    def resume(self, tree: ProcessTree) -> int:
        """Returns the nanoseconds for which it ran when it should have been paused."""
        tree.paused, tree.stopping = False, []
        stolen = cpu_between(tree.usage_when_paused, self.measure(tree))
        tree.signal_all(signal.SIGCONT)
        return stolen

    def patrol(self) -> bool:
        """Now and then, measure everyone, and stop again any who woke. True if it did so."""
        if time.monotonic() < self._next_patrol:
            return False
        self._assign_orphans()
        for tree in self.trees:
            if tree.lies_still():
                continue
            tree.measure()
            if tree.paused:
                tree.signal_all(signal.SIGSTOP)
        self.own_wait_ns = system.own_wait_ns()
        all_rest = self.trees and all(tree.resting_since_ns for tree in self.trees)
        self._next_patrol = time.monotonic() + (_RESTFUL_SECONDS if all_rest else _PATROL_SECONDS)
        return True

    def dismiss(self, tree: ProcessTree) -> None:
        """Kill a program and everything that it started."""
        self.trees.remove(tree)
        tree.kill()
        proc.close_kept()
        give_up = time.monotonic() + 10
        while self._assign_orphans() and time.monotonic() < give_up:
            pass

    def _assign_orphans(self) -> bool:
        """Give each adopted process to its owner. Kill any with none, and say if there were."""
        orphans = set(system.children(self._pid, again=True))
        for tree in self.trees:
            tree.orphans = []
            orphans.discard(tree.pid)
        if not orphans:
            return False
        strays: list[int] = []
        for pid in orphans:
            if os.waitpid(pid, os.WNOHANG)[0]:
                continue
            owner = self._owner(pid)
            (owner.orphans if owner else strays).append(pid)
        if strays:
            keeper.kill_trees(strays)
        return bool(strays) or len(orphans) > sum(len(tree.orphans) for tree in self.trees)

    def _owner(self, pid: int) -> ProcessTree | None:
        group = os.getpgid(pid)
        for tree in self.trees:
            if group == tree.leader or pid in tree.usage.groups:
                return tree
        variables = system.environment_of(pid)
        for tree in self.trees:
            if f"{OWNER_VARIABLE}={tree.token}".encode() in variables:
                return tree
        return None
