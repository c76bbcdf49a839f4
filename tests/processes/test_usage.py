"""A measurement that reuses open files sees all that a first one would."""

import os
import subprocess
import sys

import pytest
from support import wait_for

from referee.engine.processes import system

OBEYS = """
import subprocess, sys, threading
threads, children = [], []
for line in sys.stdin:
    for word in line.split():
        if word == "thread":
            done = threading.Event()
            threads.append((threading.Thread(target=done.wait, daemon=True), done))
            threads[-1][0].start()
        elif word == "join":
            thread, done = threads.pop(0)
            done.set()
            thread.join()
        else:
            children.append(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
    print(flush=True)
"""


@pytest.fixture
def program():
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", OBEYS], stdin=pipe, stdout=pipe, bufsize=0) as it:
        yield it
    system.close_proc_files()


def tell(program, words, threads):
    program.stdin.write(f"{words}\n".encode())
    program.stdout.readline()
    wait_for(lambda: len(os.listdir(f"/proc/{program.pid}/task")) == threads)


def test_new_threads_and_children_are_seen_even_if_their_number_stays(program):
    for words, threads, processes in [
        ("", 1, 1),
        ("thread", 2, 1),
        ("thread join", 2, 1),
        ("child", 2, 2),
        ("thread " * 100 + "child " * 100, 102, 102),
    ]:
        tell(program, words, threads)
        used = system.usage([program.pid])
        own = {f"{program.pid}/task/{tid}" for tid in os.listdir(f"/proc/{program.pid}/task")}
        assert own <= used.threads.keys()
        assert (len(used.groups), len(used.threads)) == (processes, threads + processes - 1)


def test_few_files_stay_open_and_a_process_that_has_gone_reads_as_nothing(program):
    system.close_proc_files()
    tell(program, "thread " * 200, 201)
    before = len(os.listdir("/proc/self/fd"))
    system.usage([program.pid])
    assert len(os.listdir("/proc/self/fd")) - before <= 96
    assert system.stat(program.pid)
    program.kill()
    program.wait()
    assert system.usage([program.pid]).groups == {}
