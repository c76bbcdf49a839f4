"""What a resumed contest may change: more games, rulings, and a redo."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from referee.base.text import pick, quoted, unknown
from referee.contest.file import ContestFile
from referee.contest.layout import position_of
from referee.contest.record import (
    DISQUALIFIED,
    REDO,
    START,
    WITHDRAWN,
    ContestRecord,
    Ruling,
    StageRound,
)
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.formats.interface import Format
from referee.runs.record import Entrant
from referee.runs.seal import CHECKSUMS_FILE
from referee.store.folder import SET_ASIDE, STANDINGS_FILE, RunFolder
from referee.store.settings import differences


def redo_position(text: str, stages: Sequence[Format]) -> StageRound:
    """The round that `--redo STAGE[/ROUND]` names."""
    names = [stage.name for stage in stages]
    stage, slash, round = text.rpartition("/")
    if pick(text, names) or not slash:
        stage, round = text, "1"
    if (name := pick(stage, names)) is None:
        raise InputError(f"--redo: {unknown('stage', stage, names)}")
    round = round.strip()
    if not (round.isascii() and round.isdigit() and len(round) < 9 and int(round) > 0):
        raise InputError(f"--redo takes STAGE or STAGE/ROUND, as in {name}/2, not {quoted(text)}")
    return StageRound(names.index(name) + 1, int(round))


def asked_absences(contest: ContestFile, names: Collection[str]) -> list[tuple[str, str]]:
    """The file's withdrawals and disqualifications, each as a kind and an entrant's name."""
    asked = []
    for kind, nodes in ((WITHDRAWN, contest.withdrawn), (DISQUALIFIED, contest.disqualified)):
        for node in nodes:
            text = node.text()
            alike = [text] if text in names else [name for name in names if pick(text, [name])]
            if len(alike) != 1:
                raise node.error(f"{kind}: {unknown('entrant', text, names)}")
            asked.append((kind, alike[0]))
    return list(dict.fromkeys(asked))


def replaced_entries(stored: ContestRecord, asked: Sequence[Entrant]) -> dict[str, str | None]:
    """The entrants whose programs have changed, with the hashes that they had."""
    now = {entrant.name: entrant.hash for entrant in asked}
    return {name: was for name, was, *_ in stored.entrants if now.get(name, was) != was}


def entry_changes(
    stored: ContestRecord,
    asked: Sequence[Entrant],
    absent: Collection[str],
    redo: StageRound | None,
) -> Iterator[str]:
    """How the field differs in ways that a resume cannot take. The absent may have gone."""
    before = {entrant.name: entrant for entrant in stored.entrants}
    now = [entrant.name for entrant in asked]
    yield from (f"the bot {quoted(name)} is new" for name in now if name not in before)
    for name in sorted(set(stored.playing).difference(now, absent)):
        yield f"the bot {quoted(name)} is gone (to take it out, list it as withdrawn)"
    common = set(now).intersection(before)
    if [name for name in before if name in common] != [name for name in now if name in common]:
        yield "the bots are in another seeding order"
    for name in replaced_entries(stored, asked):
        if before[name].left_out and redo != START:
            yield (
                f"the bot {quoted(name)}, which was left out, has changed"
                f" (to let it in, add --redo {stored.stages[0].name})"
            )
        elif not redo and name not in absent:
            yield f"the program of the bot {quoted(name)} has changed (only --redo takes a new one)"


def stage_changes(schedule: ContestSchedule, asked: Sequence[Format]) -> Iterator[str]:
    """Only `games` may change, and only rise, where no pairing has depended on it yet."""
    stored = schedule.record.stages
    if len(stored) != len(asked):
        yield f"the number of stages was {len(stored)} and is now {len(asked)}"
        return
    played = [any(match.played for match in stage.matches) for stage in schedule.stages]
    for index, (was, now) in enumerate(zip(stored, asked, strict=True)):
        if now.games > was.games and not any(played[index + was.shares_deals :]):
            now = replace(now, games=was.games)
        for phrase in differences(was.to_json(), now.to_json()):
            yield f"in the stage {quoted(was.name)}, {phrase}"


def with_games(stored: Sequence[Format], asked: Sequence[Format]) -> list[Format]:
    return [replace(was, games=now.games) for was, now in zip(stored, asked, strict=True)]


def absence_changes(record: ContestRecord, asked: Collection[tuple[str, str]]) -> Iterator[str]:
    for ruling in record.absences:
        if (ruling.kind, ruling.name) not in asked and (DISQUALIFIED, ruling.name) not in asked:
            stage = record.stages[ruling.at.stage - 1].name
            yield (
                f"{quoted(ruling.name)} is no longer {ruling.kind}"
                f" (to bring it back, add --redo {stage}/{ruling.at.round})"
            )


def is_under_way(
    stored: ContestRecord, redo: StageRound, replaced: Mapping[str, str | None]
) -> bool:
    """Whether this is the command of a redo that was interrupted, which is to be resumed."""
    same = bool(stored.redos) and stored.redos[-1].at == redo
    return same and not replaced and stored.digest is None


def with_redo(
    stored: ContestRecord, redo: StageRound, replaced: Mapping[str, str | None]
) -> ContestRecord:
    ruling = Ruling(REDO, redo, replaced=replaced)
    return replace(stored, rulings=[*stored.rulings, ruling], moving_aside=True, digest=None)


def check_reached(schedule: ContestSchedule, redo: StageRound) -> None:
    """`schedule` is of the record with this redo, so it stops at that round if it gets there."""
    name = schedule.record.stages[redo.stage - 1].name
    if schedule.position < redo and not schedule.finished:
        raise InputError(
            f"--redo: the contest has only reached {schedule.record.describe(schedule.position)};"
            " resume it without --redo"
        )
    last = max(schedule.stages[redo.stage - 1].round, 1)
    if last < redo.round:
        raise InputError(f"--redo: the last round of {quoted(name)} is {last}, not {redo.round}")


def new_absences(schedule: ContestSchedule, asked: Sequence[tuple[str, str]]) -> list[Ruling]:
    """Rulings for those not yet recorded, which take effect in the round that is in play."""
    recorded = {(ruling.kind, ruling.name) for ruling in schedule.record.absences}
    playing = set(schedule.record.playing)
    matches = [
        match for match in schedule.stages[-1].matches if match.round == schedule.position.round
    ]
    begun = schedule.finished or any(match.played for match in matches)
    rulings = []
    for kind, name in asked:
        if (kind, name) not in recorded and name in playing:
            played = {m.number: m.played for m in matches if name in m.players and m.played}
            rulings.append(Ruling(kind, schedule.position, name, played if begun else None))
    return rulings


def finish_moving_aside(folder: RunFolder, record: ContestRecord) -> ContestRecord:
    """Move what the last redo replaces out of games/. After a kill it is simply repeated."""
    if not (record.moving_aside and record.redos):
        return record
    destination = f"{SET_ASIDE}/redo-{len(record.redos)}"
    for kind in ("games", "stderr"):
        for path in sorted((folder.out / kind).glob("*/*")):
            name = f"{path.parent.name}/{path.name}"
            if (position := position_of(name)) and position >= record.redos[-1].at:
                folder.move_aside(name, destination)
    for name in (STANDINGS_FILE, CHECKSUMS_FILE):
        if (folder.out / name).exists():
            (folder.out / destination).mkdir(parents=True, exist_ok=True)
            (folder.out / name).rename(folder.out / destination / name)
    record = replace(record, moving_aside=False)
    folder.write_run(record.to_json())
    return record
