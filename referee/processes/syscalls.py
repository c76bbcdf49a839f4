"""A seccomp filter for the few system calls that would let a sandboxed bot dodge its limits."""

import errno
import os
import struct

# Each machine's audit code, and its numbers for the calls. sched_setaffinity would take more
# cores. The others hold memory that belongs to no process: memfd_create, memfd_secret, shmget,
# msgget, semget and io_uring_setup.
_REFUSED = {
    "x86_64": (0xC000003E, (203, 319, 447, 29, 68, 64, 425)),
    "aarch64": (0xC00000B7, (122, 279, 447, 194, 186, 190, 425)),
}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_CALL_OFFSET, _MACHINE_OFFSET = 0, 4
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000 | errno.ENOSYS
_X32_CALLS = 0x40000000


def seccomp_filter() -> bytes:
    """A classic BPF program, or nothing on a machine whose numbers are not listed."""
    if os.uname().machine not in _REFUSED:
        return b""
    machine, calls = _REFUSED[os.uname().machine]
    tests = [(_IF_AT_LEAST, _X32_CALLS), *((_IF_EQUAL, call) for call in calls)]
    # Each is an operation, the instructions to skip if true and if false, and a value.
    program = [
        (_LOAD, 0, 0, _MACHINE_OFFSET),
        (_IF_EQUAL, 0, len(tests) + 2, machine),
        (_LOAD, 0, 0, _CALL_OFFSET),
        *((test, len(tests) - place, 0, value) for place, (test, value) in enumerate(tests)),
        (_RETURN, 0, 0, _ALLOW),
        (_RETURN, 0, 0, _FAIL),
    ]
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in program)
