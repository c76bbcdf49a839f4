"""Time controls as chess players write them, such as `8+0.08` and `40/60+1`."""

import re
from collections.abc import Mapping
from typing import Any

from referee.base.text import quote
from referee.engine.limits import Limits, limit_fields
from referee.errors import InputError

_SECONDS = r"(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"
_TIME_CONTROL = re.compile(
    rf"(?:([1-9][0-9]{{0,8}})/)?(?:([0-9]{{1,6}}):)?({_SECONDS})s?(?:\+({_SECONDS})s?)?"
)


def parse_time_control(text: str) -> dict[str, str]:
    """Read `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, as the written limits that it stands for."""
    if not (found := _TIME_CONTROL.fullmatch(text.replace(" ", ""))):
        raise InputError(
            f"{quote(text)} is not a time control; write seconds and an increment as in 8+0.08,"
            " or moves in a period as in 40/60+1. For no limit, use --no-clock"
        )
    moves, minutes, seconds, increment = found.groups("0")
    if not (bank_ms := round(60_000 * int(minutes) + 1000 * float(seconds))):
        raise InputError(f"{quote(text)} leaves no time for the first move")
    return {
        "move_time": "0",
        "bank": f"{bank_ms}ms",
        "increment": f"{round(1000 * float(increment))}ms",
        "period_moves": moves,
    }


def expand_time_control(written: Mapping[str, Any]) -> dict[str, Any]:
    """Return written limits with any `tc` replaced by the limits that it stands for."""
    others = {key: value for key, value in written.items() if key != "tc" and value is not None}
    if written.get("tc") is None:
        return others
    for key in others.keys() & {"bank", "increment", "period_moves"}:
        raise InputError(f"tc and {key} both set the clock; give only one of the two")
    try:
        return parse_time_control(str(written["tc"])) | others
    except InputError as error:
        raise InputError(f"tc: {error}") from None


def implied_move_time(*layers: Mapping[str, Any]) -> dict[str, str]:
    """Return the move time of 0 that a chess clock implies, as written limits, or else nothing.

    `layers` are all the written limits that apply, weakest first. They make a chess clock if they
    give a bank or an increment, and no move time.
    """
    given = {field: value for layer in layers for field, value in limit_fields(layer).items()}
    has_clock = given.get("bank_ms", given.get("increment_ms"))
    return {"move_time": "0"} if has_clock and "move_ms" not in given else {}


def show_time_control(limits: Limits) -> str:
    """Write the clock as PGN does: `8+0.08`, `40/60`, or `-` for none.

    PGN has no form for a move time. Alone it is `1/move`, as in fastchess, and with a bank it is a
    delay, as in `2d1`.
    """
    move, bank, increment = (
        f"{ms / 1000:.9g}" for ms in (limits.move_ms, limits.bank_ms, limits.increment_ms)
    )
    if not limits.clock:
        return "-"
    if not limits.bank_ms and not limits.increment_ms:
        return f"{move}/move"
    text = f"{limits.period_moves}/{bank}" if limits.period_moves else bank
    return text + f"+{increment}" * bool(limits.increment_ms) + f"d{move}" * bool(limits.move_ms)
