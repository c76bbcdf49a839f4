"""A seccomp filter for the few system calls that would let a sandboxed bot dodge its limits."""

import errno
import os
import struct
from functools import cache

_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}  # each one's audit code
# Each call's number on those machines.
_REFUSED = {
    # It would take more cores.
    "sched_setaffinity": (203, 122),
    # These hold memory that belongs to no process.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    "io_uring_setup": (425, 425),
    # No namespace hides the keyring of the user's login, which would outlast a game.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # It would take a descriptor from bubblewrap's process 1.
    "pidfd_getfd": (438, 438),
    # A filter cannot read its flags. C libraries then use clone.
    "clone3": (435, 435),
}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_HAS_BITS, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_CLONE_NEWUSER = 0x10000000
# The same, with which argument is tested, how, and against what.
_REFUSED_IF = {
    # In a user namespace of its own, a bot could mount as much memory as it liked.
    "clone": ((56, 220), 0, _IF_HAS_BITS, _CLONE_NEWUSER),
    "unshare": ((272, 97), 0, _IF_HAS_BITS, _CLONE_NEWUSER),
    # These would take over process 1.
    "ptrace": ((101, 117), 1, _IF_EQUAL, 1),
    "process_vm_writev": ((311, 271), 0, _IF_EQUAL, 1),
}
_CALL_OFFSET, _MACHINE_OFFSET, _FIRST_ARGUMENT_OFFSET = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000 | errno.ENOSYS
_X32_CALLS = 0x40000000
_TO_FAILURE = None  # a jump to the last instruction

# An operation, a value, and the instructions to skip if true and if false.
Instruction = tuple[int, int, int | None, int | None]


@cache
def seccomp_filter() -> bytes:
    """Return the filter as a classic BPF program. It is empty on a machine that is not listed."""
    machine = os.uname().machine
    if machine not in _MACHINES:
        return b""
    column = list(_MACHINES).index(machine)
    tests: dict[int, list[Instruction]] = {}
    for numbers in _REFUSED.values():
        tests[numbers[column]] = [(_IF_EQUAL, numbers[column], _TO_FAILURE, 0)]
    for numbers, argument, test, value in _REFUSED_IF.values():
        tests[numbers[column]] = [
            (_IF_EQUAL, numbers[column], 0, 3),
            (_LOAD, _FIRST_ARGUMENT_OFFSET + 8 * argument, 0, 0),
            (test, value, _TO_FAILURE, 0),
            (_RETURN, _ALLOW, 0, 0),
        ]
    program: list[Instruction] = [
        (_LOAD, _MACHINE_OFFSET, 0, 0),
        (_IF_EQUAL, _MACHINES[machine], 0, _TO_FAILURE),
        (_LOAD, _CALL_OFFSET, 0, 0),
        (_IF_AT_LEAST, _X32_CALLS, _TO_FAILURE, 0),
        *_search(sorted(tests), tests),
        (_RETURN, _FAIL, 0, 0),
    ]
    code = b""
    for place, (operation, value, *jumps) in enumerate(program):
        skips = [len(program) - place - 2 if jump is _TO_FAILURE else jump for jump in jumps]
        code += struct.pack("=HBBI", operation, *skips, value)
    return code


def _search(calls: list[int], tests: dict[int, list[Instruction]]) -> list[Instruction]:
    """Return instructions that find a call's test by binary search.

    Speed matters, since at each start the kernel runs the filter on every call that it knows.
    """
    if len(calls) <= 2:
        return [*(step for call in calls for step in tests[call]), (_RETURN, _ALLOW, 0, 0)]
    half = len(calls) // 2
    lower, upper = _search(calls[:half], tests), _search(calls[half:], tests)
    return [(_IF_AT_LEAST, calls[half], len(lower), 0), *lower, *upper]
