"""The ruling that plays a round or one match again, with all that depends on it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from referee.base.text import quote
from referee.contest.formats.interface import Format
from referee.contest.formats.match import Match
from referee.contest.grades import GRADES_FILE
from referee.contest.layout import match_of, position_of
from referee.contest.record import REDO, ContestRecord, Ruling, StageRound, read_address
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.folder.run_folder import SET_ASIDE, STANDINGS_FILE, RunFolder
from referee.runs.folder.seal import CHECKSUMS_FILE


def asked_redo(text: str, stages: Sequence[Format]) -> Ruling:
    stage, *rest = read_address(stages, text, "--redo", "STAGE/ROUND/MATCH")
    at = StageRound(stage, rest[0] if rest else 1)
    return Ruling(REDO, at, match=rest[1] if len(rest) == 2 else None)


def is_last_made(stored: ContestRecord, redo: Ruling) -> bool:
    return any((last.at, last.match) == (redo.at, redo.match) for last in stored.redos[-1:])


def with_redo(
    stored: ContestRecord, redo: Ruling, replaced: Mapping[str, str | None]
) -> ContestRecord:
    rulings = [*stored.rulings, replace(redo, replaced=replaced)]
    return replace(stored, rulings=rulings, moving_aside=True, digest=None)


def check_reached(schedule: ContestSchedule, at: StageRound) -> None:
    name = schedule.record.stages[at.stage - 1].name
    if schedule.position < at and not schedule.finished:
        raise InputError(
            f"--redo: the contest has only reached {schedule.record.describe(schedule.position)};"
            " resume it without --redo"
        )
    last = max(schedule.stages[at.stage - 1].round, 1)
    if last < at.round:
        raise InputError(f"--redo: the last round of {quote(name)} is {last}, not {at.round}")


def sparing_the_rest(
    schedule: ContestSchedule, redo: Ruling, absences: Collection[tuple[str, str]]
) -> Ruling:
    """The redo of one match, with the later matches that stand. `schedule` is from before it."""
    record = schedule.record
    check_reached(schedule, redo.at)
    match = _match_of(schedule, redo)
    instead = f"play the whole round again with --redo {record.address(redo.at)}"
    for kind, name in absences:
        if name in match.players:
            raise InputError(f"--redo: {quote(name)} is {kind}, so its match cannot be played")
    then = record.hashes(redo.at)
    for entrant in record.entrants:
        if then.get(entrant.name) != entrant.hash:
            raise InputError(f"--redo: {quote(entrant.name)} has had a new program; {instead}")
    # Any other absence takes effect in this round, and may change every later pairing.
    settled = {(ruling.kind, ruling.name) for ruling in record.absences if ruling.at <= redo.at}
    if not settled.issuperset(absences):
        return redo
    return replace(redo, kept=frozenset(_independent(schedule, redo.at, match)))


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


def _independent(
    schedule: ContestSchedule, at: StageRound, match: Match
) -> Iterator[tuple[int, int, int]]:
    """Only a bracket has later matches that no result of this one could change."""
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
    for name in (STANDINGS_FILE, CHECKSUMS_FILE, *([GRADES_FILE] if record.baselines else ())):
        if (folder.out / name).exists():
            (folder.out / destination).mkdir(parents=True, exist_ok=True)
            (folder.out / name).rename(folder.out / destination / name)
    record = replace(record, moving_aside=False)
    folder.write_run(record.to_json())
    return record
