"""Changes a league's bots as a command asks: new ones, new versions and retirements."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from referee.base.text import pick, quote, unknown
from referee.bots.samples import sample_files
from referee.engine.bot_settings import NO_SETTINGS
from referee.engine.dialects import check_params
from referee.errors import InputError
from referee.runs.leagues.new_bots import NewBots
from referee.runs.leagues.record import LeagueRecord
from referee.runs.programs import Run, snapshot_of
from referee.runs.record import Entrant


def change_bots(
    run: Run, stored: LeagueRecord, bots: NewBots, retire: Iterable[str]
) -> LeagueRecord:
    """Return the record with the bots that are asked for, apart from any that are broken."""
    record = stored
    for entrant in _asked_entrants(run, stored, bots):
        if not stored.has_version(entrant) or bots.recalls(entrant.name):
            record = record.with_entrant(entrant)
    named = bots.named
    refused = {name: why for name, why in stored.refused.items() if name not in named}
    refused |= bots.refused
    names = [*(entrant.name for entrant in record.entrants), *refused]
    retired = {_name_to_retire(name, names, stored) for name in retire} | bots.withdrawn
    return replace(
        bots.mark(record),
        versions=[v._replace(active=False) if v.name in retired else v for v in record.versions],
        refused={name: why for name, why in refused.items() if name not in retired},
        withdrawn=sorted(bots.withdrawn.union(stored.withdrawn).difference(named)),
        reserved=_reserved_names(run, stored, record, bots),
    )


def restore_active_bots(run: Run, record: LeagueRecord, bots: NewBots) -> None:
    """Take from its snapshot each bot in play that the command does not bring."""
    for entrant in (record.entries[place] for place in record.active):
        name, digest = entrant.name, entrant.hash or ""
        if bots.hash(name) != digest:
            snapshot = snapshot_of(run.out, record, name, digest)
            if (source := snapshot.restore(name, digest)) is None:
                raise InputError(
                    f"the copy of {quote(name)} in {snapshot.folder} is missing or has changed;"
                    f" name that bot again, or go on without it by --retire {quote(name, 200)}"
                )
            bots.sources[name] = replace(source, python=record.interpreter)
            bots.restored.add(name)
        check_params(bots.sources[name].recipe.dialect, name, entrant.params)


def _asked_entrants(run: Run, stored: LeagueRecord, bots: NewBots) -> Iterator[Entrant]:
    """Yield each bot that is named or given settings. New settings go over those that it had."""
    flags, sources = run.options.flags, bots.named
    named = list({**sources, **bots.broken})
    flags = flags.unnamed_for(named or stored.playing)
    known = {entrant.name: entrant for entrant in stored.entrants}
    for name, given in flags.by_bot([*known, *named], stored.settings.limits).items():
        if name in bots.broken:
            continue
        source, entrant = sources.get(name), known.get(name)
        earlier = entrant.own if entrant else NO_SETTINGS
        if source and bots.are_listed:
            earlier = earlier._replace(params=bots.params[name])
        own = given.over(earlier)
        if source and not (entrant and entrant.hash == source.digest):
            yield Entrant(name, source.digest).with_own(own)
        elif entrant and (source or own != entrant.own):
            yield entrant.with_own(own)


def _name_to_retire(name: str, names: Sequence[str], stored: LeagueRecord) -> str:
    found = name if name in names or name in stored.labels else pick(name, names)
    if found is None:
        raise InputError(f"--retire names the {unknown('bot', name, names)}")
    return found


def _reserved_names(
    run: Run, stored: LeagueRecord, record: LeagueRecord, bots: NewBots
) -> list[str]:
    """Return the names of the organiser's own bots, which no upload may take.

    A bot that a glob finds unchanged was an upload all along, unless it is a sample.
    """
    samples = sample_files(run.game.name)
    kept = [name for name in stored.reserved if name in samples or not bots.is_upload(name)]
    newcomers = (each.name for each in record.entrants if not stored.entry_of(each.name))
    return [*kept, *(name for name in newcomers if not bots.is_upload(name))]
