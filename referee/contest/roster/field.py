"""Gives a contest's entries the names that its roster has for them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from referee.base.files import write_whole
from referee.base.seeds import derive, new_seed
from referee.base.text import normalise, quote, well_formed
from referee.bots.spec import LONGEST_NAME
from referee.contest.edition import CURRENT, for_contest
from referee.contest.file import ContestFile
from referee.contest.roster.matching import RosterReport, TryBuilds, assign_entries
from referee.contest.roster.people import Participant, Roster, read_roster
from referee.contest.roster.private import (
    AliasSecret,
    Identities,
    Origin,
    RosterRecord,
    load_alias_secret,
    read_identities,
    read_origins,
)
from referee.contest.roster.spelling import plain_words
from referee.errors import BuildError, InputError
from referee.runs.entries import Entries
from referee.runs.programs import build_output_path
from referee.runs.record import Entrant, RunRecord

_PUBLIC_REASON = "it did not build"


@dataclass(kw_only=True)
class RosterEntries(Entries):
    """Entries under their owners' names or aliases.

    With aliases, the record gets no word of an entry's files, whose names may be a person's.
    """

    identities: Identities
    roster_report: RosterReport
    seeds: dict[str, int] = field(default_factory=dict)
    secret: AliasSecret | None = None

    def entrants(self) -> list[Entrant]:
        entrants = {entrant.name: entrant for entrant in super().entrants()}
        order = sorted(self.seeds, key=self.seeds.__getitem__)
        seeded = [entrants.pop(name)._replace(draw=None) for name in order]
        return [*seeded, *entrants.values()]

    def reason(self, name: str) -> str:
        return _PUBLIC_REASON if self.identities.roster.has_aliases else super().reason(name)

    def describe(self, entrant: Entrant) -> Entrant:
        entrant = super().describe(entrant)
        is_private = self.identities.roster.has_aliases
        entrant = entrant._replace(commit=None) if self.secret else entrant
        return entrant._replace(chosen=None, arguments=None) if is_private else entrant

    def commit_of(self, entrant: Entrant) -> str | None:
        return self.secret.commits.get(entrant.name) if self.secret else entrant.commit

    def private_name(self, name: str) -> str:
        real = self.identities.real_name(name)
        return name if real == name else f"{name} ({real})"

    def keep(self, out: Path, record: RunRecord) -> None:
        super().keep(out, record)
        if self.secret:
            playing = {name: self.sources[name].commit for name in self.snapshots(out, record)}
            self.secret.with_commits(playing).keep(out)
        self.identities.keep(out)
        for name, failure in self.failures.items() if self.identities.roster.has_aliases else ():
            text = f"{self.cause(name)}\n{failure.output}"
            write_whole(build_output_path(out, name), well_formed(text))


def under_roster(
    path: Path,
    contest: ContestFile,
    entries: Entries,
    out: Path,
    stored: RosterRecord | None,
    try_builds: TryBuilds,
    owners: Mapping[str, Origin],
) -> RosterEntries:
    """Read the roster at `path`, find each entry's owners, and name the entries after them.

    `owners` has the entrants that were named elsewhere, such as in a league. They keep those names.
    """
    edition = for_contest(stored.settings.edition) if stored else CURRENT
    roster = read_roster(path, edition.roster_titles)
    before = read_identities(out, edition) if stored and not roster.has_aliases else None
    if before and before.roster.has_aliases:
        raise InputError(
            f"{path} has no aliases, and this contest began with them, so real names would be"
            f" published; put them back, as {before.roster.file} has them"
        )
    baselines = {each.bot for stage in contest.stages for each in stage.baselines}
    known = {name: origin.people for name, origin in owners.items()}
    report = assign_entries(roster, entries, baselines, try_builds, edition, known)
    namer = Namer(roster, _earlier_origins(out, stored), entries.draws, owners)
    written = {line.name for line in contest.bots if not line.source}
    secret, names = load_alias_secret(out, stored, roster.has_aliases), {}
    # In a secret order, so that the number in a stand-in says nothing of the name or the program.
    order = secret.key if secret else new_seed()
    for entry in sorted(entries.draws, key=lambda entry: derive(order, f"order {entry}")):
        if entry in report.owners:
            names[entry] = namer.name(entry, report.owners[entry])
        elif entry not in report.passed_over:
            may_be_personal = entry in report.unmatched or entry in report.guesses
            is_public = not may_be_personal or (entry in written and namer.is_safe(entry))
            is_public |= entry in owners and not owners[entry].stand_in
            names[entry] = namer.name(entry, (), is_public)
    kept = {entry: names[entry] for entry in entries.draws if entry in names}
    sources = {kept[e]: own.with_name(kept[e]) for e, own in entries.sources.items() if e in kept}
    for name, source in sources.items():
        if secret and not source.sample:
            sources[name] = replace(source, salt=derive(secret.key, f"program of {name}"))
    origins = namer.origins()
    for entry, (people, why, _) in report.guesses.items():
        if entry not in report.owners:
            labels = [person.label for person in people]
            origins[names[entry]] = origins[names[entry]]._replace(guessed=labels, doubt=why)
    return RosterEntries(
        entries.base,
        draws={name: entries.draws[entry] for entry, name in kept.items()},
        params={name: entries.params.get(entry, {}) for entry, name in kept.items()},
        students={kept[e]: student for e, student in entries.students.items() if e in kept},
        sources=sources,
        failures={kept[e]: _unnamed(why, e) for e, why in entries.failures.items() if e in kept},
        folders=entries.folders,
        found=entries.found,
        secret=secret,
        only_samples=entries.only_samples,
        private={*entries.private, path.absolute().parent},
        identities=Identities(roster, origins),
        roster_report=report,
        seeds={kept[e]: p.seed for e, people in report.owners.items() for p in people if p.seed},
    )


def _unnamed(failure: BuildError, entry: str) -> BuildError:
    return type(failure)(failure.cause.removeprefix(f"{entry}: "), failure.output)


def _earlier_origins(out: Path, stored: RosterRecord | None) -> dict[str, Origin]:
    if stored is None:
        return {}
    if stored.has_roster:
        return read_origins(out)
    return {entrant.name: Origin(entrant.name) for entrant in stored.entrants}


class Namer:
    """Names the entries. One keeps the name that its logs have, however the roster is corrected."""

    def __init__(
        self,
        roster: Roster,
        own: Mapping[str, Origin],
        entries: Collection[str],
        elsewhere: Mapping[str, Origin],
    ) -> None:
        """`own` has the names that the run has given, and `elsewhere` those that it takes over."""
        earlier = {**elsewhere, **own}
        self._roster, self._own, self._earlier = roster, own, earlier
        self._is_private = roster.has_aliases
        self._by_entry = {origin.entry: name for name, origin in earlier.items()}
        self._by_person = {label: name for name, was in earlier.items() for label in was.people}
        self._named: dict[str, tuple[str, Origin]] = {}  # by normalised name
        self._personal = {
            word
            for person in roster.people
            for text in (person.name, *(id.partition("@")[0] for id in person.ids))
            for word in plain_words(text)
            if len(word) > 1 and not (word.isdigit() and len(word) < 4)
        }
        used = {*earlier, *entries, *(text for p in roster.people for text in (p.alias, p.team))}
        taken, numbered = set(map(normalise, used)), (f"Entrant {number}" for number in count(1))
        self._stand_ins = (name for name in numbered if normalise(name) not in taken)

    def is_safe(self, name: str) -> bool:
        """Return whether a name has no word of anybody's name or id."""
        return self._personal.isdisjoint(plain_words(name))

    def name(self, entry: str, people: Sequence[Participant], is_public: bool = False) -> str:
        """Return the name for an entry of these people. A public one keeps its own."""
        labels = [person.label for person in people]
        wanted = entry if is_public else self._wanted_name(entry, people)[:LONGEST_NAME]
        theirs = (self._by_person[label] for label in labels if label in self._by_person)
        was = self._by_entry.get(entry) or next(theirs, None)
        stand_in = self._earlier[was].stand_in if was else not wanted
        if was and was != wanted and self._is_private and not stand_in:
            raise InputError(
                f"{self._roster.file}: the entry {quote(entry)} has played as {quote(was)}, which"
                " its logs hold; keep that alias, or start afresh with another --out"
            )
        name = was or wanted or next(self._stand_ins)
        if clash := self._named.get(normalise(name)):
            raise InputError(
                f"{self._roster.file}: the entries {quote(clash[1].entry)} and {quote(entry)}"
                f" would both be called {quote(name)}; change an alias or a team"
            )
        self._named[normalise(name)] = name, Origin(entry, labels, stand_in)
        return name

    def origins(self) -> dict[str, Origin]:
        """Return whose each entrant is. One whose files have gone is still its owners'."""
        now = dict(self._named.values())
        placed = {label for origin in now.values() for label in origin.people}
        return {
            name: origin._replace(people=[label for label in origin.people if label not in placed])
            for name, origin in self._own.items()
        } | now

    def _wanted_name(self, entry: str, people: Sequence[Participant]) -> str:
        """Return the name that the roster gives an entry, or nothing if none may be published."""
        teams = {normalise(person.team) for person in people}
        team = people[0].team if len(teams) == 1 else ""
        if not self._is_private:
            return team or " & ".join(person.label for person in people) or entry
        aliases = sorted({normalise(p.alias): p.alias for p in people if p.alias}.values())
        return " & ".join(aliases) or (team if self.is_safe(team) else "")
