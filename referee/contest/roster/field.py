"""A contest's entries under the names that its roster gives them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from referee.base.files import write_whole
from referee.base.seeds import derive, new_seed
from referee.base.text import normalise, quote, well_formed
from referee.bots.spec import LONGEST_NAME
from referee.contest.file import ContestFile
from referee.contest.record import read_record
from referee.contest.roster.people import Participant, Roster
from referee.contest.roster.register import (
    Origin,
    Register,
    kept_origins,
    kept_register,
    read_roster_for,
)
from referee.contest.roster.roll_call import RollCall, TryBuilds, call_roll
from referee.contest.roster.secret import AliasSecret, alias_secret
from referee.contest.roster.spelling import plain_words
from referee.errors import BuildError, InputError
from referee.runs.entries import Entries
from referee.runs.programs import build_output_path
from referee.runs.record import Entrant, RunRecord
from referee.runs.settings import is_run

_PUBLIC_REASON = "it did not build"


@dataclass(kw_only=True)
class RosterEntries(Entries):
    """With aliases, the record gets no word of an entry's files, whose names may be a person's."""

    register: Register
    roll_call: RollCall
    seeds: dict[str, int] = field(default_factory=dict)
    secret: AliasSecret | None = None

    def entrants(self) -> list[Entrant]:
        entrants = {entrant.name: entrant for entrant in super().entrants()}
        for name in self.failures if self.register.roster.has_aliases else ():
            entrants[name] = entrants[name]._replace(left_out=_PUBLIC_REASON)
        order = sorted(self.seeds, key=self.seeds.__getitem__)
        seeded = [entrants.pop(name)._replace(draw=None) for name in order]
        return [*seeded, *entrants.values()]

    def described(self, entrant: Entrant, known: Mapping[str, str | None]) -> Entrant:
        entrant = super().described(entrant, known)
        is_private = self.register.roster.has_aliases
        entrant = entrant._replace(commit=None) if self.secret else entrant
        return entrant._replace(chosen=None, arguments=None) if is_private else entrant

    def commit_of(self, entrant: Entrant) -> str | None:
        return self.secret.commits.get(entrant.name) if self.secret else entrant.commit

    def private_name(self, name: str) -> str:
        real = self.register.real_name(name)
        return name if real == name else f"{name} ({real})"

    def keep(self, out: Path, record: RunRecord) -> None:
        super().keep(out, record)
        if self.secret:
            playing = {name: self.sources[name].commit for name in self.snapshots(out, record)}
            self.secret.with_commits(playing).keep(out)
        self.register.keep(out)
        for name, failure in self.failures.items() if self.register.roster.has_aliases else ():
            text = f"{self.cause(name)}\n{failure.output}"
            write_whole(build_output_path(out, name), well_formed(text))


def under_roster(
    path: Path, contest: ContestFile, entries: Entries, out: Path | None, try_builds: TryBuilds
) -> RosterEntries:
    roster = read_roster_for(path, out)
    before = kept_register(out) if out and is_run(out) and not roster.has_aliases else None
    if before and before.roster.has_aliases:
        raise InputError(
            f"{path} has no aliases, and this contest began with them, so real names would be"
            f" published; put them back, as {before.roster.file} has them"
        )
    baselines = {each.bot for stage in contest.stages for each in stage.baselines}
    call = call_roll(roster, entries, baselines, try_builds)
    namer = _Namer(roster, _earlier_origins(out), entries.draws)
    written = {line.name for line in contest.bots}
    secret, names = alias_secret(out, roster.has_aliases), {}
    # In a secret order, so that the number in a stand-in says nothing of the name or the program.
    order = secret.key if secret else new_seed()
    for entry in sorted(entries.draws, key=lambda entry: derive(order, f"order {entry}")):
        if entry in call.owners:
            names[entry] = namer.name(entry, call.owners[entry])
        elif entry not in call.passed_over:
            is_public = entry not in call.unmatched or (entry in written and namer.is_safe(entry))
            names[entry] = namer.name(entry, (), is_public)
    kept = {entry: names[entry] for entry in entries.draws if entry in names}
    sources = {kept[e]: own.with_name(kept[e]) for e, own in entries.sources.items() if e in kept}
    for name, source in sources.items():
        if secret and not source.sample:
            sources[name] = replace(source, salt=derive(secret.key, f"program of {name}"))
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
        register=Register(roster, namer.origins()),
        roll_call=call,
        seeds={kept[e]: p.seed for e, people in call.owners.items() for p in people if p.seed},
    )


def _unnamed(failure: BuildError, entry: str) -> BuildError:
    return type(failure)(failure.cause.removeprefix(f"{entry}: "), failure.output)


def _earlier_origins(out: Path | None) -> dict[str, Origin]:
    if not (out and is_run(out)):
        return {}
    record = read_record(out)
    if record.has_roster:
        return kept_origins(out)
    return {entrant.name: Origin(entrant.name) for entrant in record.entrants}


class _Namer:
    """An entrant keeps the name that its logs have, whatever is then corrected in the roster."""

    def __init__(
        self, roster: Roster, earlier: Mapping[str, Origin], entries: Collection[str]
    ) -> None:
        self._roster, self._earlier = roster, earlier
        self._is_private = roster.has_aliases
        self._by_entry = {origin.entry: name for name, origin in earlier.items()}
        self._by_person = {label: name for name, was in earlier.items() for label in was.people}
        self._named: dict[str, tuple[str, Origin]] = {}  # by folded name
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
        """Whether it has no word of anybody's name or id."""
        return self._personal.isdisjoint(plain_words(name))

    def name(self, entry: str, people: Sequence[Participant], is_public: bool = False) -> str:
        labels = [person.label for person in people]
        wish = entry if is_public else self._wish(entry, people)[:LONGEST_NAME]
        theirs = (self._by_person[label] for label in labels if label in self._by_person)
        was = self._by_entry.get(entry) or next(theirs, None)
        stand_in = self._earlier[was].stand_in if was else not wish
        if was and was != wish and self._is_private and not stand_in:
            raise InputError(
                f"{self._roster.file}: the entry {quote(entry)} has played as {quote(was)}, which"
                " its logs hold; keep that alias, or start afresh with another --out"
            )
        name = was or wish or next(self._stand_ins)
        if clash := self._named.get(normalise(name)):
            raise InputError(
                f"{self._roster.file}: the entries {quote(clash[1].entry)} and {quote(entry)}"
                f" would both be called {quote(name)}; change an alias or a team"
            )
        self._named[normalise(name)] = name, Origin(entry, labels, stand_in)
        return name

    def origins(self) -> dict[str, Origin]:
        """Entrants whose files have gone are still their owners'."""
        now = dict(self._named.values())
        placed = {label for origin in now.values() for label in origin.people}
        return {
            name: origin._replace(people=[label for label in origin.people if label not in placed])
            for name, origin in self._earlier.items()
        } | now

    def _wish(self, entry: str, people: Sequence[Participant]) -> str:
        """Empty if there is no name that may be published."""
        teams = {normalise(person.team) for person in people}
        team = people[0].team if len(teams) == 1 else ""
        if not self._is_private:
            return team or " & ".join(person.label for person in people) or entry
        aliases = sorted({normalise(p.alias): p.alias for p in people if p.alias}.values())
        return " & ".join(aliases) or (team if self.is_safe(team) else "")
