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
    # A filter cannot read its flags. C libraries then use clone.
    "clone3": (435, 435),
}
# In a user namespace of its own, a bot could mount as much memory as it liked.
_REFUSED_A_USER_NAMESPACE = {"clone": (56, 220), "unshare": (272, 97)}
_CLONE_NEWUSER = 0x10000000
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_HAS_BITS, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_CALL_OFFSET, _MACHINE_OFFSET, _FIRST_ARGUMENT_OFFSET = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000 | errno.ENOSYS
_X32_CALLS = 0x40000000


@cache
def seccomp_filter() -> bytes:
    """A classic BPF program, or nothing on a machine whose numbers are not listed."""
    machine = os.uname().machine
    if machine not in _MACHINES:
        return b""
    column = list(_MACHINES).index(machine)
    # Each is an operation, a value, and where to go if true and if false.
    program = [
        (_LOAD, _MACHINE_OFFSET, "on", "on"),
        (_IF_EQUAL, _MACHINES[machine], "on", "fail"),
        (_LOAD, _CALL_OFFSET, "on", "on"),
        (_IF_AT_LEAST, _X32_CALLS, "fail", "on"),
        *((_IF_EQUAL, call[column], "fail", "on") for call in _REFUSED.values()),
        *((_IF_EQUAL, call[column], "flags", "on") for call in _REFUSED_A_USER_NAMESPACE.values()),
        (_RETURN, _ALLOW, "on", "on"),
    ]
    places = {"flags": len(program), "fail": len(program) + 3}
    program += [
        (_LOAD, _FIRST_ARGUMENT_OFFSET, "on", "on"),
        (_IF_HAS_BITS, _CLONE_NEWUSER, "fail", "on"),
        (_RETURN, _ALLOW, "on", "on"),
        (_RETURN, _FAIL, "on", "on"),
    ]
    code = b""
    for following, (operation, value, *targets) in enumerate(program, 1):
        skips = [places.get(target, following) - following for target in targets]
        code += struct.pack("=HBBI", operation, *skips, value)
    return code
