"""Enters the bots of any league that a contest file lists, seeded by their ratings."""

import math
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.base.text import quote
from referee.base.yaml_node import Node
from referee.contest.changes import find_absentee
from referee.contest.edition import for_contest
from referee.contest.file import ContestFile
from referee.contest.roster.private import Identities, Origin, read_identities
from referee.errors import InputError
from referee.runs.entry_lines import BotLine
from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.names import EntryOrigin
from referee.runs.programs import snapshot_of
from referee.runs.record import is_run, read_settings


@dataclass
class LeagueEntries:
    """A contest file's `bots`, with a line for each of a league's bots in place of its folder."""

    lines: list[BotLine] = field(default_factory=list)
    found: dict[str, EntryOrigin] = field(default_factory=dict)  # which version each one is
    owners: dict[str, Origin] = field(default_factory=dict)  # from a league that has a roster
    # For each league, all the names that it knows, and any people behind them.
    members: list[tuple[Collection[str], Identities | None]] = field(default_factory=list)

    def without_leavers(
        self, contest: ContestFile, entered: Collection[str], identities: Identities | None
    ) -> ContestFile:
        """Drop the withdrawals and disqualifications of bots that a league no longer enters.

        One file can then serve both a league and its final.
        """

        def still_counts(node: Node) -> bool:
            is_member = any(_means_any(node, *league) for league in self.members)
            return not is_member or _means_any(node, entered, identities)

        return replace(
            contest,
            withdrawn=list(filter(still_counts, contest.withdrawn)),
            disqualified=list(filter(still_counts, contest.disqualified)),
        )


def expand_leagues(
    contest: ContestFile, python: str, known: Mapping[str, EntryOrigin], takes_latest: bool
) -> LeagueEntries:
    """Replace each line that names a league's folder with that league's bots.

    The league may have played on since the contest began. So a contest keeps the versions and the
    seeding that it has `known`. With `takes_latest`, it keeps only the seeding.
    """
    entries = LeagueEntries()
    for line in contest.bots:
        folder = run_folder_of(line, contest)
        if folder is None:
            entries.lines.append(line)
            continue
        record = _read_league(line, folder, contest)
        identities = read_identities(folder, for_contest(record.settings.edition))
        owners = identities.origins if identities else {}
        entries.members.append((record.all_names, identities))
        for place in _choose_versions(folder, record, known, takes_latest):
            entry = record.entries[place]
            name, digest = entry.name, entry.hash or ""
            snapshot = snapshot_of(folder, record, name, digest)
            if (source := snapshot.restore(name, digest)) is None:
                raise line.error(
                    f"the league's copy of {quote(name)} in {snapshot.folder} is missing or has"
                    " changed; add that bot to the league again, or retire it"
                )
            source = replace(source, python=python or record.interpreter)
            entries.lines.append(
                BotLine(str(snapshot.folder), name, line.place, entry.params, folder, source)
            )
            entries.found[name] = _origin_of(record, place)
            if name in owners:
                entries.owners[name] = owners[name]._replace(entry=name)
    return entries


def with_league(contest: ContestFile, league: Path) -> ContestFile:
    """Return the contest with a league's bots in place of its own."""
    if not is_run(league):
        raise InputError(f"there is no league in {league}")
    return replace(contest, bots=[BotLine(str(league.absolute()), base=Path())])


def run_folder_of(line: BotLine, contest: ContestFile) -> Path | None:
    """Return the folder that a line of `bots` names, if it is the folder of a run."""
    path = (line.base or contest.path.parent) / os.path.expanduser(line.spec)
    return path if os.path.isdir(path) and is_run(path) else None


def _read_league(line: BotLine, folder: Path, contest: ContestFile) -> LeagueRecord:
    settings = read_settings(folder)
    if settings.kind != LeagueRecord.kind:
        raise line.error(f"{folder} holds a {settings.kind}; only a league's bots can be entered")
    if settings.game != contest.game.name:
        raise line.error(f"{folder} is a league of {settings.game}, not of {contest.game.name}")
    if line.name or line.params:
        raise line.error(f"{folder} is a league, whose bots keep their own names and parameters")
    return LeagueRecord.read(folder)


def _origin_of(record: LeagueRecord, place: int) -> EntryOrigin:
    entry = record.entries[place]
    return EntryOrigin(entry.name, f"version {place + 1} of a league", hash=entry.hash)


def _choose_versions(
    folder: Path, record: LeagueRecord, known: Mapping[str, EntryOrigin], takes_latest: bool
) -> list[int]:
    """Return the places in the league's record of the versions to enter, in seeding order."""
    places = {_origin_of(record, place): place for place in range(len(record.versions))}
    kept = {name: places[origin] for name, origin in known.items() if origin in places}
    if kept and not takes_latest:
        return list(kept.values())
    latest = {record.versions[place].name: place for place in _by_rating(folder, record)}
    return list((kept | latest).values())


def _by_rating(folder: Path, record: LeagueRecord) -> list[int]:
    """Return the versions in play, best first. One with no games has its predecessor's rating."""
    ratings = LeagueSchedule.read(folder).result().ratings
    latest_last = sorted(ratings, key=lambda line: (line.active, line.version))
    elos = {line.bot: line.elo for line in latest_last if line.elo is not None}
    names = [version.name for version in record.versions]
    return sorted(record.active, key=lambda at: (-elos.get(names[at], -math.inf), names[at]))


def _means_any(node: Node, names: Collection[str], identities: Identities | None) -> bool:
    """Return whether an item of `withdrawn` or `disqualified` means one of these bots."""
    try:
        find_absentee(node, names, identities)
    except InputError:
        return False
    return True
