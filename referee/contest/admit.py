"""The ruling that lets in a late entry: a new one, or one that was left out."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from referee.base.text import pick, quote, unknown
from referee.contest.record import ContestRecord
from referee.contest.ruling import ADMITTED, START, Ruling, StageRound
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.record import Entrant


def late_entrants(
    texts: Iterable[str], stored: ContestRecord, asked: Sequence[Entrant], absent: Collection[str]
) -> list[Entrant]:
    """Return the entrants that --admit names, but for any that an earlier command has let in."""
    entrants = {e.name: e for e in asked if e.name not in stored.baselines}
    admitted, late = {ruling.name for ruling in stored.admissions}, {}
    for text in texts:
        name = text if text in entrants else pick(text, entrants)
        if name is None:
            waiting = [name for name in entrants if name not in stored.playing]
            raise InputError(
                f"--admit: {unknown('late entry', text, waiting)}"
                " (it must be among the contest file's bots)"
            )
        if name in admitted:
            continue
        if name in stored.playing:
            raise InputError(f"--admit: {quote(name)} is in the contest already")
        if name in absent:
            raise InputError(f"--admit: {quote(name)} is listed as withdrawn or disqualified")
        late[name] = entrants[name]
    return list(late.values())


def with_admissions(
    schedule: ContestSchedule, late: Sequence[Entrant], salt: str | None
) -> ContestRecord:
    """Return the record with the late entries. A `salt` gives them deals that nobody has seen."""
    record = schedule.record
    at, begun = _round_to_join(schedule)
    ruling = Ruling(kind=ADMITTED, at=at, salt=salt if schedule.last_played else None)
    if begun:
        ruling = replace(ruling, played={}, gone=tuple(sorted(record.statuses)))
    entrants = {entrant.name: entrant for entrant in record.entrants}
    rulings = list(record.rulings)
    for entrant in late:
        was = entrants.get(entrant.name)
        replaced = {was.name: was.hash} if was else {}
        rulings.append(replace(ruling, name=entrant.name, replaced=replaced))
        entrants[entrant.name] = entrant._replace(draw=was.draw if was else None, left_out=None)
    return replace(record, entrants=list(entrants.values()), rulings=rulings, digest=None)


def _round_to_join(schedule: ContestSchedule) -> tuple[StageRound, bool]:
    """Return the round to join, in the last stage that has had a game, and whether it has begun."""
    record, last = schedule.record, schedule.last_played
    if last is None:
        return START, False
    for number, stage in enumerate(record.stages[: last.stage], 1):
        if stage.picture == "bracket":
            again = record.address(StageRound(number, 1))
            raise InputError(
                f"--admit: the knockout {quote(stage.name)} has begun, so it cannot take a late"
                f" entry. To admit the entry and play the knockout again, add --redo {again}"
            )
    current = schedule.stages[last.stage - 1]
    round = current.settings.round_to_join(last.round, len(current.entrants))
    if round is None:
        raise InputError(
            f"--admit: {quote(current.settings.name)} has no round left to join;"
            f" to play its last one again with the late entry, add --redo {record.address(last)}"
        )
    return StageRound(last.stage, round), round <= last.round
