"""Measures, pauses and kills the programs that one worker runs, each with all its processes."""

import os
import signal
import time

from referee.engine.processes import keeper, system
from referee.engine.processes.child import GAME_VARIABLE, OWNER_VARIABLE, Child, Command
from referee.engine.processes.system import NO_USAGE, Usage

_MEASURE_ALL_SECONDS = 0.1
_LONGEST_STOP_SECONDS = 2
_MOST_YIELDS = 3


class ProcessTree(Child):
    """A program that can be measured and paused as a whole. `memory` is its limit, in bytes."""

    def __init__(self, command: Command, memory: int) -> None:
        super().__init__(command)
        self.memory = memory
        self.out_of_memory = False
        self.paused = False
        self.stopping: list[str] = []  # threads that may not yet have obeyed a stop or a kill
        self.orphans: list[int] = []  # its processes whose parents have gone
        self.usage = self.usage_when_paused = NO_USAGE
        self._group_is_stopped = False

    def measure(self) -> None:
        """Bring `usage` up to date, and kill the program if it is over its memory."""
        if self.status is not None:
            roots = self.orphans
        elif self.sandboxed:  # its first process is bubblewrap's, and only adopts orphans
            roots = system.children(self.leader, often=True)
        else:
            roots = [self.pid, *self.orphans]
        self.usage = system.usage(roots)
        if system.memory_over(self.usage, self.memory):
            self.out_of_memory = True
            self.stopping = list(self.usage.threads)
            self.signal_all(signal.SIGKILL)

    def signal_all(self, number: int) -> None:
        """Signal its process group, and any of its processes that have left the group."""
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
    """Starts, measures, pauses and kills a worker's programs."""

    def __init__(self) -> None:
        self.trees: list[ProcessTree] = []
        self.own_wait_ns = 0  # `system.own_wait_ns`, as of when all were last measured
        self._pid = os.getpid()
        self._measure_all_at = 0.0
        self._helpers: set[int] = set()

    def start(self, command: Command, memory: int) -> ProcessTree:
        """Start a program that may use `memory` bytes."""
        tree = ProcessTree(command, memory)
        self.trees.append(tree)
        return tree

    def measure(self, tree: ProcessTree) -> Usage:
        """Return what a program has used so far, counting the processes that it has detached."""
        self._assign_orphans()
        tree.measure()
        return tree.usage

    def measure_all_if_due(self) -> bool:
        """Measure every program, and stop again any paused one that has woken itself.

        This does nothing, and returns False, if it was done within the last tenth of a second.
        """
        if time.monotonic() < self._measure_all_at:
            return False
        self._assign_orphans()
        for tree in self.trees:
            tree.measure()
            if tree.paused:
                tree.signal_all(signal.SIGSTOP)
        self.own_wait_ns = system.own_wait_ns()
        self._measure_all_at = time.monotonic() + _MEASURE_ALL_SECONDS
        return True

    def pause(self, tree: ProcessTree) -> None:
        """Measure a program and tell it to stop. `await_all_but` waits until it has."""
        tree.paused = True
        before, tree.usage_when_paused = tree.usage_when_paused.threads, self.measure(tree)
        tree.signal_all(signal.SIGSTOP)
        threads = tree.usage.threads
        if tree.usage.runnable or len(threads) > 1:
            tree.stopping = [tid for tid, times in threads.items() if times != before.get(tid)]

    def pause_all_but(self, mover: ProcessTree | None) -> None:
        """Pause every other program that is not paused yet."""
        for tree in self.trees:
            if tree is not mover and not tree.paused:
                self.pause(tree)

    def await_all_but(self, mover: ProcessTree) -> None:
        """Wait for the other programs to stop. A thread stops only once its system call is over."""
        for tree in self.trees:
            if tree.stopping and tree is not mover:
                for _ in tree.stopping[:_MOST_YIELDS]:  # each needs the core, to stop
                    os.sched_yield()
                give_up, nap = time.monotonic() + _LONGEST_STOP_SECONDS, 0.0001
                while any(map(system.wants_a_core, tree.stopping)) and time.monotonic() < give_up:
                    time.sleep(nap)
                    nap = min(2 * nap, 0.005)
                    self.measure_all_if_due()
                tree.stopping = []

    def resume(self, tree: ProcessTree) -> int:
        """Let a paused program go on, and return the nanoseconds that it ran while paused."""
        tree.paused, tree.stopping = False, []
        stolen = self.measure(tree).cpu_since(tree.usage_when_paused)
        tree.signal_all(signal.SIGCONT)
        return stolen

    def taken_off_turn_ns(self) -> int:
        """Return how long the paused programs have competed for a core, as last measured."""
        readings = [(tree.usage_when_paused, tree.usage) for tree in self.trees if tree.paused]
        return sum(max(now.cpu_since(then), *now.demand_since(then)) for then, now in readings)

    def forgive_paused(self) -> None:
        """Pause the paused programs again, and forget what they have computed meanwhile.

        Whatever wakes a stopped machine wakes them too, which is no fault of theirs.
        """
        for tree in self.trees:
            if tree.paused:
                self.pause(tree)

    def kill(self, tree: ProcessTree) -> None:
        """Kill a program and everything that it started."""
        self.trees.remove(tree)
        tree.kill()
        system.close_proc_files()
        give_up = time.monotonic() + 10
        while self._assign_orphans() and time.monotonic() < give_up:
            pass

    def _assign_orphans(self) -> bool:
        """Give each process that the worker has adopted to its program, or kill it if it has none.

        A helper that a user's game has started is left alone. Returns True if any process was
        killed or had exited, since its children are then orphans too.
        """
        orphans = set(system.children(self._pid, often=True))
        for tree in self.trees:
            tree.orphans = []
            orphans.discard(tree.pid)
        if orphans and GAME_VARIABLE in os.environ:
            self._helpers = {pid for pid in orphans if pid in self._helpers or self._is_helper(pid)}
            orphans -= self._helpers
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

    def _is_helper(self, pid: int) -> bool:
        """Whether the game started a process, to judge by its group or its environment."""
        mark = f"{GAME_VARIABLE}={os.environ[GAME_VARIABLE]}".encode()
        is_marked = os.getpgid(pid) == os.getpgrp() or mark in system.environment_of(pid)
        return is_marked and self._owner(pid) is None

    def _owner(self, pid: int) -> ProcessTree | None:
        """Find an orphan's program, by its group, the last measurement or its environment."""
        group = os.getpgid(pid)
        for tree in self.trees:
            if group == tree.leader or pid in tree.usage.groups:
                return tree
        variables = system.environment_of(pid)
        for tree in self.trees:
            if f"{OWNER_VARIABLE}={tree.token}".encode() in variables:
                return tree
        return None
