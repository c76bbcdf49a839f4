"""All the programs that one worker is running, each with its whole tree of processes."""

import os
import signal
import time

from referee.processes import keeper, system
from referee.processes.child import OWNER_VARIABLE, Child, Command
from referee.processes.system import Usage

# Totals come in whole ticks, so the difference between two can be this much too high.
_TICK_ERROR_NS = 40_000_000
_PATROL_SECONDS = 0.1


def cpu_between(before: Usage, after: Usage) -> int:
    """Nanoseconds on a core between two readings."""
    threads = sum(
        ran - before.threads.get(tid, (0, 0))[0] for tid, (ran, _) in after.threads.items()
    )
    return max(threads, after.total_ns - before.total_ns - _TICK_ERROR_NS)


class Member(Child):
    """A program that can be measured and paused as a whole."""

    def __init__(self, command: Command, memory: int) -> None:
        super().__init__(command)
        self.memory = memory
        self.out_of_memory = False
        self.paused = False
        self.orphans: list[int] = []
        self.usage = self.usage_when_paused = Usage({}, {})

    def measure(self) -> None:
        """Read `usage`. A program over its memory is killed there and then."""
        roots = self.orphans if self.status is not None else [self.pid, *self.orphans]
        self.usage = system.usage(roots)
        if system.memory_over(self.usage, self.memory):
            self.out_of_memory = True
            self.signal_all(signal.SIGKILL)

    def signal_all(self, number: int) -> None:
        keeper.signal_process(-self.pid, number)
        for pid, group in self.usage.groups.items():
            if group != self.pid:
                keeper.signal_process(pid, number)


class Crew:
    def __init__(self) -> None:
        self.members: list[Member] = []
        self._pid = os.getpid()
        self._next_patrol = 0.0

    def start(self, command: Command, memory: int) -> Member:
        member = Member(command, memory)
        self.members.append(member)
        return member

    def measure(self, member: Member) -> Usage:
        self._assign_orphans()
        member.measure()
        return member.usage

    def pause(self, member: Member) -> None:
        member.paused = True
        member.usage_when_paused = self.measure(member)
        member.signal_all(signal.SIGSTOP)

    def pause_all_but(self, mover: Member | None) -> None:
        for member in self.members:
            if member is not mover and not member.paused:
                self.pause(member)

    def resume(self, member: Member) -> int:
        """Returns the nanoseconds for which it ran when it should have been paused."""
        member.paused = False
        stolen = cpu_between(member.usage_when_paused, self.measure(member))
        member.signal_all(signal.SIGCONT)
        return stolen

    def patrol(self) -> bool:
        """Now and then, measure everyone, and stop again any who woke. True if it did so."""
        if time.monotonic() < self._next_patrol:
            return False
        self._assign_orphans()
        for member in self.members:
            member.measure()
            if member.paused:
                member.signal_all(signal.SIGSTOP)
        self._next_patrol = time.monotonic() + _PATROL_SECONDS
        return True

    def dismiss(self, member: Member) -> None:
        """Kill a program and everything that it started."""
        self.members.remove(member)
        member.kill()
        give_up = time.monotonic() + 10
        while self._assign_orphans() and time.monotonic() < give_up:
            pass

    def _assign_orphans(self) -> bool:
        """Give each adopted process to its owner. Kill any with none, and say if there were."""
        orphans = set(system.children(self._pid))
        for member in self.members:
            member.orphans = []
            orphans.discard(member.pid)
        strays: list[int] = []
        for pid in orphans:
            if os.waitpid(pid, os.WNOHANG)[0]:
                continue
            owner = self._owner(pid)
            (owner.orphans if owner else strays).append(pid)
        if strays:
            keeper.kill_trees(strays)
        return bool(strays) or len(orphans) > sum(len(member.orphans) for member in self.members)

    def _owner(self, pid: int) -> Member | None:
        group = os.getpgid(pid)
        for member in self.members:
            if group == member.pid or pid in member.usage.groups:
                return member
        variables = system.environment_of(pid)
        for member in self.members:
            if f"{OWNER_VARIABLE}={member.token}".encode() in variables:
                return member
        return None
