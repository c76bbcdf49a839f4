"""Notes which kinds of trace it finds under the given name, and then leaves one of each."""

import ctypes
import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from manners import attempt, detach

NAME = sys.argv[1]
ADD_KEY, REQUEST_KEY = {"x86_64": (248, 249), "aarch64": (217, 218)}[os.uname().machine]
SESSION_KEYRING = ctypes.c_long(-3)
call = ctypes.CDLL(None).syscall
listener = socket.socket(socket.AF_UNIX)


def process_names():
    for file in Path("/proc").glob("[0-9]*/comm"):
        with suppress(OSError):
            yield file.read_text().strip()


def find():
    return {
        "file": Path("/tmp", NAME).exists(),
        "memory": Path("/dev/shm", NAME).exists(),
        "key": call(REQUEST_KEY, b"user", NAME.encode(), None, 0) > 0,
        "process": NAME in process_names(),
        "socket": socket.socket(socket.AF_UNIX).connect_ex(f"\0{NAME}") == 0,
        "terminal": os.listdir("/dev/pts") != ["ptmx"],
    }


def leave():
    Path("/tmp", NAME).touch()
    Path("/dev/shm", NAME).touch()
    call(ADD_KEY, b"user", NAME.encode(), b"x", 1, SESSION_KEYRING)
    with suppress(OSError):
        listener.bind(f"\0{NAME}")
        listener.listen()
    os.openpty()
    Path("/proc/self/comm").write_text(NAME)
    if detach():
        time.sleep(600)


def find_and_leave():
    found = [kind for kind, there in find().items() if there]
    leave()
    return " ".join(found) or "nothing"


attempt(find_and_leave)
