"""The ruling that plays a round or one match again, with all that depends on it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from referee.base.text import quote
from referee.contest.formats.interface import Format
from referee.contest.formats.match import Match
from referee.contest.grades import grade_file_names
from referee.contest.layout import match_of, position_of
from referee.contest.record import ContestRecord, read_address
from referee.contest.ruling import REDO, Ruling, StageRound
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.folder.run_folder import SET_ASIDE, STANDINGS_FILE, RunFolder
from referee.runs.folder.seal import CHECKSUMS_FILE


def asked_redo(text: str, stages: Sequence[Format], salt: str | None) -> Ruling:
    """Read the value of --redo as a ruling."""
    stage, *rest = read_address(stages, text, "--redo", "STAGE/ROUND/MATCH")
    at = StageRound(stage, rest[0] if rest else 1)
    if at.round > 1 and stages[stage - 1].baselines:
        raise InputError(
            f"--redo: the last round of {quote(stages[stage - 1].name)} is 1, not {at.round};"
            " to mark one entrant again, use --regrade"
        )
    return Ruling(kind=REDO, at=at, match=rest[1] if len(rest) == 2 else None, salt=salt)


def is_last_made(stored: ContestRecord, redo: Ruling) -> bool:
    """Return whether the last redo in the record was of the same round or match."""
    return any((last.at, last.match) == (redo.at, redo.match) for last in stored.redos[-1:])


def with_redo(
    stored: ContestRecord, redo: Ruling, replaced: Mapping[str, str | None]
) -> ContestRecord:
    """Return the record with a redo, which takes new programs for the `replaced` entries."""
    rulings = [*stored.rulings, replace(redo, replaced=replaced)]
    return replace(stored, rulings=rulings, moving_aside=True, digest=None)


def check_reached(schedule: ContestSchedule, at: StageRound) -> None:
    """Refuse a redo of a round that the contest has not reached."""
    name = schedule.record.stages[at.stage - 1].name
    if schedule.position < at and not schedule.finished:
        raise InputError(
            f"--redo: the contest has only reached {schedule.record.describe(schedule.position)};"
            " resume it without --redo"
        )
    last = max(schedule.stages[at.stage - 1].round, 1)
    if last < at.round:
        raise InputError(f"--redo: the last round of {quote(name)} is {last}, not {at.round}")


def spare_other_matches(
    schedule: ContestSchedule, redo: Ruling, absences: Collection[tuple[str, str]]
) -> Ruling:
    """Return the redo of one match with the later matches that stand. `schedule` precedes it."""
    record = schedule.record
    check_reached(schedule, redo.at)
    match = _match_of(schedule, redo)
    instead = f"play the whole round again with --redo {record.address(redo.at)}"
    for kind, name in absences:
        if name in match.players:
            raise InputError(f"--redo: {quote(name)} is {kind}, so its match cannot be played")
    then = record.hashes(redo.at)
    regraded = {ruling.name for ruling in record.regrades}.difference(match.players)
    for entrant in record.entrants:
        if then.get(entrant.name) != entrant.hash and entrant.name not in regraded:
            raise InputError(f"--redo: {quote(entrant.name)} has had a new program; {instead}")
    # The marks of a regrade depend on no other match.
    regrades = (m for m in schedule.stages[redo.at.stage - 1].matches if m.round > 1)
    if record.stages[redo.at.stage - 1].baselines:
        redo = replace(redo, kept=frozenset((redo.at.stage, m.round, m.number) for m in regrades))
    # Any other absence takes effect in this round, and may change every later pairing.
    settled = {(ruling.kind, ruling.name) for ruling in record.absences if ruling.at <= redo.at}
    if not settled.issuperset(absences):
        return redo
    return replace(redo, kept=redo.kept.union(_independent_matches(schedule, redo.at, match)))


def _match_of(schedule: ContestSchedule, redo: Ruling) -> Match:
    place = schedule.record.describe(redo.at)
    stage = schedule.stages[redo.at.stage - 1]
    matches = {match.number: match for match in stage.matches if match.round == redo.at.round}
    if (match := matches.get(redo.match or 0)) is None:
        raise InputError(f"--redo: the last match of {place} is {len(matches)}, not {redo.match}")
    if not match.played:
        why = "is a bye" if match.is_bye else "has had no game"
        raise InputError(f"--redo: match {match.number} of {place} {why}")
    return match


def _independent_matches(
    schedule: ContestSchedule, at: StageRound, match: Match
) -> Iterator[tuple[int, int, int]]:
    """Yield the later matches that no result of this one could change. Only a bracket has any."""
    number, stage = at.stage, schedule.stages[at.stage - 1]
    groups = {line.name: line.group for line in stage.standings()}
    mates: set[str] = set()
    if (group := groups[match.players[0]]) and number < len(schedule.stages):
        mates = {name for name in groups if groups[name] == group}
        number, stage = number + 1, schedule.stages[number]
    dependent = {match.slot} - {None}
    for slot in stage.bracket():
        if any(
            feed.slot in dependent or (feed.seed and feed.player in mates) for feed in slot.feeds
        ):
            dependent.add(slot.id)
        elif slot.match and (number, slot.round) > at:
            yield number, slot.round, slot.match.number


def finish_moving_aside(folder: RunFolder, record: ContestRecord) -> ContestRecord:
    """Move what the last redo replaces out of games/. After a kill it is simply repeated."""
    if not (record.moving_aside and record.redos):
        return record
    redo, destination = record.redos[-1], f"{SET_ASIDE}/redo-{len(record.redos)}"
    for kind in ("games", "stderr"):
        top = folder.out / kind
        for path in sorted(top.glob("*/*/*" if redo.match else "*/*")):
            name = str(path.relative_to(top))
            if (position := position_of(name)) and redo.replays(position, match_of(name)):
                folder.move_aside(name, destination)
    for name in (STANDINGS_FILE, CHECKSUMS_FILE, *grade_file_names(record)):
        if (folder.out / name).exists():
            (folder.out / destination).mkdir(parents=True, exist_ok=True)
            (folder.out / name).rename(folder.out / destination / name)
    record = replace(record, moving_aside=False)
    folder.write_run(record.to_json())
    return record
