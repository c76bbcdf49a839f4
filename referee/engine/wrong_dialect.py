"""Finds out whether a bot that never answered speaks another dialect."""

import os
from contextlib import suppress
from time import monotonic

from referee.engine.dialects import find_dialect
from referee.engine.dialects.signs import hint_from_output, other_greetings
from referee.engine.processes import system
from referee.engine.processes.child import Child, Command

_WAIT_SECONDS = 0.25
_MOST_HEARD = 64 * 1024


def wrong_dialect_hint(command: Command, output: bytes, idle: Child | None) -> str:
    """From its output or its source. Failing those, a process that is `idle` is asked."""
    hint = hint_from_output(output, command.dialect) or command.dialect_hint
    dialect = find_dialect(command.dialect)
    if hint or idle is None or dialect.host:
        return hint
    with suppress(OSError):
        game = dialect.game.name if dialect.game else ""
        os.write(idle.stdin, other_greetings(command.dialect, game).encode())
    heard, give_up = b"", monotonic() + _WAIT_SECONDS
    while not hint and len(heard) < _MOST_HEARD and idle.is_open(idle.stdout):
        if not system.readable(idle.stdout, max(0, give_up - monotonic())):
            break
        heard += idle.read(idle.stdout)
        hint = hint_from_output(heard, command.dialect)
    return hint
