"""Holds 120 MB, and stays for a while between the vfork and the exec of a child."""

import os
import tempfile

from manners import say, turns

held = bytearray(b"x") * (120 << 20)
for number, legal in enumerate(turns()):
    if number == 0:
        with tempfile.TemporaryDirectory() as folder:
            os.mkfifo(gate := f"{folder}/gate")
            os.posix_spawnp("sh", ["sh", "-c", 'sleep 0.2; : > "$0"', gate], os.environ)
            waits = [(os.POSIX_SPAWN_OPEN, 0, gate, os.O_RDONLY, 0)]
            os.posix_spawnp("true", ["true"], os.environ, file_actions=waits)
    say(f"move {legal[0]}")
