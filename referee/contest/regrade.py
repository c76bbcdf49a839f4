"""The ruling that marks one entrant again.

It adds a round to each benchmark, in which only that entrant plays. The earlier logs stay where
they are, so `verify` can still follow everything that was decided from them.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from referee.base.seeds import derive
from referee.base.text import pick, quote, unknown
from referee.contest.formats.standings import latest_matches
from referee.contest.record import ContestRecord
from referee.contest.ruling import REGRADED, Ruling, StageRound
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.record import Entrant


def find_names(texts: Iterable[str], stored: ContestRecord, entries: Collection[str]) -> list[str]:
    """Return the entries that --regrade names, each once."""
    known, names = [name for name in entries if name not in stored.baselines], []
    for text in texts:
        if not stored.baselines:
            raise InputError("--regrade: this contest has no benchmark, so it gives no marks")
        if (name := text if text in known else pick(text, known)) is None:
            raise InputError(f"--regrade: {unknown('entrant', text, known)}")
        names.append(name)
    return list(dict.fromkeys(names))


def with_regrades(
    schedule: ContestSchedule, record: ContestRecord, again: Sequence[Entrant], salt: str
) -> ContestRecord:
    """Return the record with the rulings that mark these entries again, and with their programs.

    An entry that has not played, because it is new or did not build, joins for its marks alone.
    """
    entrants, rulings = {entrant.name: entrant for entrant in record.entrants}, list(record.rulings)
    rounds = {number: stage.round for number, stage in enumerate(schedule.stages, 1)}
    last_played = schedule.last_played
    for entrant in again:
        name, was = entrant.name, entrants.get(entrant.name)
        if status := record.statuses.get(name):
            raise InputError(f"--regrade: {quote(name)} is {status}")
        joined = not any(name in stage.entrants for stage in schedule.stages)
        for number in _stages_to_play(schedule, name, joined):
            rounds[number] += 1
            own = (m for m in schedule.stages[number - 1].matches if name in m.players)
            rulings.append(
                Ruling(
                    kind=REGRADED,
                    at=StageRound(number, rounds[number]),
                    name=name,
                    played={match.number: match.played for match in latest_matches(own)} or None,
                    joined=joined,
                    cut_stands=bool(last_played and last_played.stage > number),
                    replaced={name: was.hash}
                    if was and (joined or was.hash != entrant.hash)
                    else {},
                    salt=derive(salt, f"regrade {len(rulings) + 1}"),
                )
            )
        if was and not joined:
            entrants[name] = was._replace(hash=entrant.hash)
        else:
            entrants[name] = entrant._replace(draw=was.draw if was else None, left_out=None)
    return replace(record, entrants=list(entrants.values()), rulings=rulings, digest=None)


def _stages_to_play(schedule: ContestSchedule, name: str, joined: bool) -> list[int]:
    """Return the numbers of the benchmarks in which a bot is to be marked again."""
    numbers = []
    for number, stage in enumerate(schedule.stages, 1):
        is_in = joined or name in stage.entrants
        if stage.settings.baselines and is_in and any(match.played for match in stage.matches):
            if not stage.finished:
                raise InputError(
                    f"--regrade: {quote(stage.settings.name)} is not over; resume the contest with"
                    " the files that it had, and regrade then"
                )
            numbers.append(number)
    if not numbers:
        raise InputError(f"--regrade: {quote(name)} has no marks yet")
    return numbers
