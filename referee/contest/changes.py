"""Compares a contest's file with its record, to find what a resume can take and what it cannot."""

import shlex
from collections.abc import Collection, Iterator, Sequence

from referee.base.text import pick, printable, quote, unknown
from referee.base.yaml_node import Node
from referee.contest.file import ContestFile
from referee.contest.formats.interface import Format
from referee.contest.record import ContestRecord, StageConditions
from referee.contest.roster.private import Identities
from referee.contest.ruling import (
    ADMITTED,
    DISQUALIFIED,
    REGRADED,
    START,
    WITHDRAWN,
    Ruling,
    StageRound,
)
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.record import Entrant
from referee.runs.resume import differences

# Each is WITHDRAWN or DISQUALIFIED, and an entrant's name.
Absences = Sequence[tuple[str, str]]


def asked_absences(
    contest: ContestFile, names: Collection[str], identities: Identities | None
) -> Absences:
    """Return the withdrawals and disqualifications that the file lists."""
    listed = ((WITHDRAWN, contest.withdrawn), (DISQUALIFIED, contest.disqualified))
    asked = [
        (kind, find_absentee(node, names, identities, kind))
        for kind, nodes in listed
        for node in nodes
    ]
    return list(dict.fromkeys(asked))


def find_absentee(
    node: Node, names: Collection[str], identities: Identities | None, kind: str = WITHDRAWN
) -> str:
    """Return the one of these entrants that an item of `withdrawn` or `disqualified` means."""
    text = node.text()
    if identities:
        text = node.parse(lambda text: identities.find_entrant(text, names))
    alike = [text] if text in names else [name for name in names if pick(text, [name])]
    if len(alike) != 1:
        raise node.error(f"{kind}: {unknown('entrant', text, names)}")
    return alike[0]


def replaced_entries(stored: ContestRecord, asked: Sequence[Entrant]) -> dict[str, str | None]:
    """Return the entrants whose programs have changed, with the hashes that they had."""
    now = {entrant.name: entrant.hash for entrant in asked}
    return {name: was for name, was, *_ in stored.entrants if now.get(name, was) != was}


def entry_changes(
    stored: ContestRecord,
    asked: Sequence[Entrant],
    absent: Collection[str],
    late: Collection[str],
    redo: StageRound | None,  # of a whole round
) -> Iterator[str]:
    """Say how the bots differ in ways that a resume cannot take. An absent one may have gone."""
    before = {entrant.name: entrant for entrant in stored.entrants}
    now = [entrant.name for entrant in asked]
    for name in now:
        if name not in before and name not in late:
            yield f"the bot {quote(name)} is new {_way_in(name)}"
    for name in sorted(set(stored.playing).difference(now, absent)):
        yield f"the bot {quote(name)} is gone (to take it out, list it as withdrawn)"
    admitted = {ruling.name for ruling in stored.rulings if ruling.kind in (ADMITTED, REGRADED)}
    common = set(now).intersection(before) - admitted - stored.baselines - set(late)
    if [name for name in before if name in common] != [name for name in now if name in common]:
        yield "the bots are in another seeding order"
    for name in replaced_entries(stored, asked):
        if name in late:
            continue
        if before[name].left_out and redo != START:
            yield f"the bot {quote(name)}, which was left out, has changed {_way_in(name)}"
        elif not redo and name not in absent:
            way = "only --redo of a stage or round takes a new one"
            if stored.baselines and name not in stored.baselines:
                way = f"to mark it again, add --regrade {shlex.quote(printable(name))}"
            yield f"the program of the bot {quote(name)} has changed ({way})"


def _way_in(name: str) -> str:
    return f"(to let it in, add --admit {shlex.quote(printable(name))})"


def stage_changes(schedule: ContestSchedule, asked: Sequence[Format]) -> Iterator[str]:
    """Say how the stages differ. A stage may grow longer if no pairing has depended on it yet."""
    stored = schedule.record.stages
    if len(stored) != len(asked):
        yield f"the number of stages was {len(stored)} and is now {len(asked)}"
        return
    played = [any(match.played for match in stage.matches) for stage in schedule.stages]
    if schedule.has_games_ahead and schedule.reopened:
        played = [True] * len(stored)
    for index, (was, now) in enumerate(zip(stored, asked, strict=True)):
        if not any(played[index + was.shares_deals :]):
            was = was.with_length_of(now)
        for phrase in differences(was.to_json(), now.to_json()):
            yield f"in the stage {quote(was.name)}, {phrase}"


def condition_changes(stored: ContestRecord, asked: Sequence[StageConditions]) -> Iterator[str]:
    """Say how the options, limits or deals of any stage differ."""
    for number, (stage, conditions) in enumerate(zip(stored.stages, asked, strict=False), 1):
        was, now = stored.settings_of(number), conditions.apply_to(stored.settings)
        for phrase in differences(was.to_json(), now.to_json()):
            yield f"in the stage {quote(stage.name)}, {phrase}"


def with_games(stored: Sequence[Format], asked: Sequence[Format]) -> list[Format]:
    """Return the stored stages with the numbers of games that are asked for."""
    return [was.with_length_of(now) for was, now in zip(stored, asked, strict=True)]


def absence_changes(record: ContestRecord, asked: Absences) -> Iterator[str]:
    """Name each recorded absence that the file no longer lists."""
    for ruling in record.absences:
        if (ruling.kind, ruling.name) not in asked and (DISQUALIFIED, ruling.name) not in asked:
            stage = record.stages[ruling.at.stage - 1].name
            yield (
                f"{quote(ruling.name)} is no longer {ruling.kind}"
                f" (to bring it back, add --redo {stage}/{ruling.at.round})"
            )


def check_settled(schedule: ContestSchedule) -> None:
    """Refuse a new ruling while an earlier one has games to play.

    A ruling takes effect in the round in play, and until then that is not the latest round.
    """
    if schedule.has_games_ahead and schedule.reopened:
        place = schedule.record.describe(schedule.position)
        raise InputError(
            f"the last ruling still has games to play in {place};"
            " resume the contest to play them, and make the new ruling then"
        )


def new_absences(schedule: ContestSchedule, asked: Absences) -> list[Ruling]:
    """Return a ruling for each absence not yet recorded. It takes effect in the round in play."""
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
            rulings.append(
                Ruling(kind=kind, at=schedule.position, name=name, played=played if begun else None)
            )
    if rulings:
        check_settled(schedule)
    return rulings
