"""Gives each worker its own cores, which its bots share with it.

Waking a process on another core costs several times a whole move.
"""

from referee.engine.processes import system
from referee.errors import InputError

_MOST_SHARERS = 256


def games_at_once(jobs: int | None, cores_per_game: int) -> int:
    """`jobs`, or by default as many as the machine has cores for."""
    available = len(system.usable_cores())
    if cores_per_game > available:
        raise InputError(f"a game cannot have {cores_per_game} cores: {available} can be used here")
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {jobs}")
    return jobs or max(1, min(available, core_quota() or available) // cores_per_game)


def take_cores(wanted: int) -> None:
    """Move to the cores that the fewest other workers, of any run, have taken."""
    usable = system.usable_cores()
    taken: list[int] = []
    for sharers in range(_MOST_SHARERS):
        for core in usable:
            if core not in taken and system.claim(core, sharers):
                taken.append(core)
                if len(taken) == min(wanted, len(usable)):
                    system.pin(taken)
                    return
    system.pin(usable[:wanted])
