"""Runs the filter as the kernel would, for each machine, on every call."""

import struct
from types import SimpleNamespace

import pytest

from referee.engine.processes import seccomp

ALLOW = 0x7FFF0000
NEW_USER_NAMESPACE = 0x10000000


def allows(code, machine, call, first=0, second=0):
    data = {0: call, 4: machine, 16: first, 24: second}
    program = list(struct.iter_unpack("=HBBI", code))
    place = held = 0
    while True:
        operation, if_true, if_false, value = program[place]
        place += 1
        if operation == 0x06:
            return value == ALLOW
        if operation == 0x20:
            held = data[value]
        else:
            passed = {0x15: held == value, 0x35: held >= value, 0x45: held & value}[operation]
            place += if_true if passed else if_false


@pytest.mark.parametrize(("column", "name"), [(0, "x86_64"), (1, "aarch64")])
def test_it_refuses_the_listed_calls_and_no_others(column, name, monkeypatch):
    monkeypatch.setattr(seccomp.os, "uname", lambda: SimpleNamespace(machine=name))
    code, machine = seccomp.seccomp_filter.__wrapped__(), seccomp._MACHINES[name]

    def refused(*arguments):
        return {call for call in range(600) if not allows(code, machine, call, *arguments)}

    always = {numbers[column] for numbers in seccomp._REFUSED.values()}
    number = {call: rule[0][column] for call, rule in seccomp._REFUSED_IF.items()}
    assert refused() == always != set()
    assert refused(NEW_USER_NAMESPACE | 17) - always == {number["clone"], number["unshare"]}
    assert refused(1, 2) - always == {number["process_vm_writev"]}
    assert refused(2, 1) - always == {number["ptrace"]}
    assert not allows(code, machine, 0x40000000)
    assert not allows(code, 0x40000003, 0)  # a 32-bit call
