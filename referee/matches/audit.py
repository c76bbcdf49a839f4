"""Checks a match's folder as a whole."""

from collections.abc import Iterator
from pathlib import Path

from referee.engine.replay import game_of, judge
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.logs.read import load_log
from referee.matches.fold import MatchFold
from referee.matches.record import read_record
from referee.store.audit import check_scheduled
from referee.store.files import RunFiles
from referee.store.rows import row_of
from referee.store.series import game_number


def audit_match(out: Path, given: Game | None = None) -> tuple[int, list[str]]:
    """How many logs there are, and a message for each fault."""
    record, files = read_record(out), RunFiles(out)
    game, series = record.settings.find_game(given), record.series
    hashes = {name: digest or "" for name, digest in record.players}
    fold = MatchFold(record)
    logs, faults, sound = 0, [], []
    for name in files.names():
        logs += 1
        file, number = str(out / "games" / name), game_number(name.removesuffix(".yaml"))
        try:
            if number is None or name != f"{series.game_id(number)}.yaml":
                raise LogFault(f"{file}: no game of this match has that name")
            log = load_log(file)
            judge(log, game_of(log, file, game), file)
            check_scheduled(log, file, game, record.settings, series, number, hashes)
            fold.add(row_of(series.game_id(number), log, 0))
            sound.append(number)
        except (LogFault, InputError) as error:
            faults.append(str(error))
    if not faults:
        faults += _gaps_and_extras(fold, sound, files)
    return logs, faults


def _gaps_and_extras(fold: MatchFold, present: list[int], files: RunFiles) -> Iterator[str]:
    record, series = fold.record, fold.record.series
    if record.finished and not fold.done:
        missing = fold.games + (fold.games in present)
        yield f"{files.log_path(series.game_id(missing))} is missing from a finished match"
        return
    # An unfinished SPRT may still hold games that were played ahead of its stop.
    end = fold.games if record.finished else record.games
    for number in present:
        if end is not None and number >= end:
            yield f"{files.log_path(series.game_id(number))} comes after the match's last game"
