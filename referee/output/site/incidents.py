"""The games in which a bot forfeited or wrote to stderr, as its private page tells of them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.base.units import show_time
from referee.engine.limits import Clock
from referee.engine.logs.model import Log, Turn
from referee.engine.logs.read import load_log
from referee.errors import InputError
from referee.output.site.bot_pages import Appearance
from referee.runs.folder.files import RunFiles

_LAST_CHARACTERS = 2000
_MOST_QUOTED = 20  # forfeits
_MOST_OTHERS_QUOTED = 3


class Incident(NamedTuple):
    """A game in which the bot forfeited or wrote to stderr."""

    appearance: Appearance
    stderr: str | None = None  # the file's path in the bundle
    ending: str = ""  # the end of that file, for the first few incidents
    detail: str = ""  # what the log says of the forfeit
    timing: str = ""  # for a timeout, the time taken and allowed


class Incidents(NamedTuple):
    """The incidents that a page lists, forfeits first, and how many of each kind there are."""

    listed: list[Incident]
    forfeits: int
    others: int  # games with stderr and no forfeit


def copy_incidents(
    appearances: Sequence[Appearance], out: Path, folder: Path, most: int | None
) -> Incidents:
    """Find a bot's incidents, and copy their stderr into its bundle.

    Only the first `most` forfeits are listed, and as many other games.
    """
    files, listed = RunFiles(out), list[Incident]()
    forfeits = [each for each in appearances if each.forfeit]
    others = [each for each in appearances if not each.forfeit and _stderr_files(each, files)]
    for at, appearance in (*enumerate(forfeits[:most]), *enumerate(others[:most])):
        incident = _explain_forfeit(appearance, out)
        if said := _read_stderr(appearance, files):
            path = f"stderr/{appearance.game.row.id.replace('/', '-')}.txt"
            write_whole(folder / path, said)
            is_quoted = at < (_MOST_QUOTED if appearance.forfeit else _MOST_OTHERS_QUOTED)
            quoted = said.decode(errors="replace") if is_quoted else ""
            incident = incident._replace(stderr=path, ending=quoted[-_LAST_CHARACTERS:])
        listed.append(incident)
    return Incidents(listed, len(forfeits), len(others))


def _explain_forfeit(appearance: Appearance, out: Path) -> Incident:
    """Make an incident, with what the log says of its forfeit unless the log is held back."""
    if appearance.forfeit and not appearance.game.deal_in_use:
        with suppress(InputError):  # the game's replay fails too, and is reported
            log = load_log(out / appearance.game.row.log)
            turn = next((t for t in log.turns if t.forfeit and t.seat in appearance.seats), Turn(0))
            timing = _describe_timeout(log, turn) if turn.forfeit == "timeout" else ""
            return Incident(appearance, detail=turn.detail or "", timing=timing)
    return Incident(appearance)


def _describe_timeout(log: Log, timeout: Turn) -> str:
    """Say how long a bot took and how long it was allowed.

    A log has the time taken only in the forfeit's detail, and only if the answer came before the
    bot was stopped.
    """
    clock = Clock(log.limits_of(timeout.seat))
    for turn in log.turns:
        if turn.seat == timeout.seat and not turn.forfeit:
            clock.charge_move(turn.us or 0)
    allowed_ms = clock.limits.start_ms if timeout.at else (clock.move_us + clock.bank_us) / 1000
    allowed, task = show_time(allowed_ms), "Starting" if timeout.at else "The move"
    if answered := re.search(r"answered after ([\d.]+ m?s)", timeout.detail or ""):
        return f"{task} took {answered[1]}, and {allowed} was allowed."
    return f"{task} took more than the {allowed} allowed, and was stopped there."


def _stderr_files(appearance: Appearance, files: RunFiles) -> dict[int, Path]:
    """Return the files of a bot's stderr in one game, by seat.

    Stderr may show the bot's tiles, so it is held back with the log.
    """
    seats = () if appearance.game.deal_in_use else appearance.seats
    paths = {seat: files.stderr_path(appearance.game.row.id, seat) for seat in seats}
    return {seat: path for seat, path in paths.items() if path.exists()}


def _read_stderr(appearance: Appearance, files: RunFiles) -> bytes:
    """Return what a bot wrote to stderr in one game.

    If it had several seats, each gets a heading. One that forfeited goes last, since the page
    quotes the end.
    """
    found, parts = _stderr_files(appearance, files), []
    for seat in reversed(found) if appearance.forfeit else found:
        heading = f"── seat {seat} ──\n" if len(appearance.seats) > 1 else ""
        with suppress(FileNotFoundError):  # a run that is playing has set the game aside
            parts.append(heading.encode() + found[seat].read_bytes())
    return b"\n".join(parts)
