"""Creates or opens a league, changes its field, and plays more games."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.base.bot_settings import NO_SETTINGS, UNNAMED, BotSettings
from referee.base.limits import Limits
from referee.base.seeds import seed_or_new
from referee.base.text import counted, pick, quoted, unknown
from referee.bots.finder import Finder
from referee.bots.interpreter import chosen_python
from referee.bots.samples import sample_files
from referee.bots.source import Source
from referee.editions import CURRENT
from referee.engine.dialects import check_params
from referee.engine.game_process import find_game
from referee.errors import BuildError, InputError
from referee.games.catalog import check_player_count
from referee.games.options import settle_options
from referee.games.sides import table_sizes
from referee.runs.driver import drive
from referee.runs.folder.run_folder import SET_ASIDE, RunFolder
from referee.runs.leagues.arrivals import Arrivals, brings_uploads, find_own_bots, find_uploads
from referee.runs.leagues.record import LeagueRecord, is_same_version, read_record
from referee.runs.leagues.result import LeagueResult
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.names import Found, known_by_hash, read_names
from referee.runs.observer import Observer
from referee.runs.plan import Plan, ReadRows, RunRequest
from referee.runs.programs import snapshot_of
from referee.runs.record import Entrant
from referee.runs.sets import whole_sets
from referee.runs.settings import differences, is_run, refuse_changes, run_settings
from referee.runs.trials import play_trials

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class LeagueRequest(RunRequest):
    """Whatever is left out is as the league was made."""

    game: str | Path
    bots: Sequence[str | Path] = ()
    games: int | None = None
    table: int | None = None
    retire: Sequence[str] = ()
    fresh: bool = False
    sandbox: bool | None = None


def run_league(request: LeagueRequest, observer: Observer | None = None) -> LeagueResult:
    observer = observer or Observer()
    plan = LeaguePlan(request, observer.warn)
    schedule = LeagueSchedule.read(plan.out) if plan.only_looks() else drive(plan, observer)
    return schedule.result()


class LeaguePlan(Plan[LeagueRecord, LeagueSchedule]):
    schedule_type = LeagueSchedule
    request: LeagueRequest
    programs: Arrivals
    label = "league"
    sandbox_advice = "If you trust every bot, add --no-sandbox."
    free_settings = ("sandbox",)

    def __init__(self, request: LeagueRequest, warn: Callable[[str], None]) -> None:
        if request.out is None:
            raise InputError("a league needs a folder; name one with --out")
        self._games = DEFAULT_GAMES if request.games is None else request.games
        if not 0 <= self._games < 10**15:
            raise InputError(f"--games must be 0 or more, and within reason, not {request.games}")
        self.request, self.out, self._warn = request, request.out, warn
        self.game = game = find_game(request.game)
        # It is read before the lock is taken, for what never changes.
        self._made = made = read_record(self.out) if is_run(self.out) else None
        if made is None and not request.bots:
            raise InputError(f"there is no league in {self.out}; name some bots to start one")
        if made and made.settings.game != game.name:
            raise InputError(f"{self.out} is a league of {made.settings.game}, not {game.name}")
        options = settle_options(
            game.options, {**(made.settings.options if made else {}), **request.options}
        )
        usual = made.table if made else min(table_sizes(game, options), default=2)
        self.table = max(usual, 2) if request.table is None else request.table
        check_player_count(game, self.table, options)
        has_uploads = any(brings_uploads(spec, game.name) for spec in request.bots)
        sandbox, self._no_sandbox = _sandbox_for(request.sandbox, has_uploads, made)
        self.settings = run_settings(
            "league",
            game,
            options,
            seed_or_new(request.seed),
            request.flags.shared(made.settings.limits if made else Limits()),
            sandbox,
        )
        self.seed_given = request.seed is not None
        self._fresh = request.fresh or bool(made and made.fresh)
        # A process that is kept could remember its rivals' play, which a contest does not allow.
        self.reuse = not (self._fresh or sandbox)
        finder = Finder(chosen_python(request.python) or (made.interpreter if made else ""))
        edition, known = made.settings.edition if made else CURRENT, self._known_names()
        if request.bots and (sandbox or has_uploads):
            self.programs = find_uploads(
                request.bots, game.name, self.out, sandbox, edition, finder, known
            )
        else:
            self.programs = find_own_bots(request.bots, game.name, edition.finder(finder), known)
        if self.programs.students:
            warn("the download has real names, which will be published in the logs and the site")
        if made:
            self._rename_namesakes(made)
        self._named = dict(self.programs.sources)
        self._schedule: LeagueSchedule | None = None

    def _known_names(self) -> dict[str, Found]:
        if self._made is None:
            return {}
        entrants = ((entrant.name, entrant.hash) for entrant in self._made.entrants)
        return read_names(self.out) or known_by_hash(entrants)

    def _rename_namesakes(self, made: LeagueRecord) -> None:
        """What a glob finds is no new version of one of the organiser's own bots."""
        programs = self.programs
        for name, digest, *_ in made.entrants:
            if name in made.reserved and programs.draws.get(name) and programs.hash(name) != digest:
                new = programs.give_way(name, made.reserved)
                self._warn(
                    f"the upload {quoted(name)} is called {quoted(new)}, since a bot of yours has"
                    " that name; to make it that bot's next version, name it without a glob"
                )

    def _reserved(self, stored: LeagueRecord, record: LeagueRecord) -> list[str]:
        """A bot that a glob finds unchanged was an upload all along, unless it is a sample."""
        draws, samples = self.programs.draws, sample_files(self.game.name)
        kept = [name for name in stored.reserved if name in samples or not draws.get(name)]
        newcomers = (each.name for each in record.entrants if not stored.entry_of(each.name))
        return [*kept, *(name for name in newcomers if not draws.get(name))]

    def only_looks(self) -> bool:
        """Whether nothing would change, so that the league need not be locked."""
        request, made = self.request, self._made
        if self._games or made is None or request.deals or self.programs.failures:
            return False
        was = made.settings.with_defaults(self.game)
        seed = self.settings.seed if self.seed_given else was.seed
        python = self.programs.python_version() if request.python else was.python
        asked = replace(
            self.settings, seed=seed, deals=was.deals, python=python, edition=was.edition
        )
        if request.sandbox is None:  # any change waits for the next game
            asked = replace(asked, sandbox=was.sandbox)
        return asked == was and self._amended(made) == made

    def keeps_commits(self, stored: LeagueRecord) -> bool:
        return False

    def own_settings(self) -> dict[str, BotSettings]:
        return {}  # a change is not refused, but makes a new version

    def begin(self) -> LeagueRecord:
        empty = LeagueRecord(
            settings=self.settings, entrants=[], table=self.table, fresh=self.request.fresh
        )
        return self.resume(self.out, empty, tuple)

    def resume(self, out: Path, stored: LeagueRecord, rows: ReadRows) -> LeagueRecord:
        self._stored = stored = replace(
            stored, settings=replace(stored.settings, sandbox=self.settings.sandbox)
        )
        self._named = dict(self.programs.sources)  # with a sample as it was when it joined
        self._pass_over(self.programs.failures)
        return self._with_sources(self._amended(stored))

    def _amended(self, stored: LeagueRecord) -> LeagueRecord:
        """With the field that is asked for, but for what is broken."""
        was = {"table": stored.table, "fresh": stored.fresh}
        refuse_changes(
            self.out, list(differences(was, {"table": self.table, "fresh": self._fresh}))
        )
        refused = {name: why for name, why in stored.refused.items() if name not in self._named}
        refused |= self.programs.refused
        record = replace(stored, interpreter=self.programs.python, no_sandbox=self._no_sandbox)
        for entrant in self._asked(stored):
            current = stored.entry_of(entrant.name)
            if not (current and is_same_version(current, entrant)) or self._recalls(entrant.name):
                record = record.with_entrant(entrant)
        names = [*(entrant.name for entrant in record.entrants), *refused]
        retired = {self._known(name, names, stored) for name in self.request.retire}
        versions = [v._replace(active=False) if v.name in retired else v for v in record.versions]
        refused = {name: why for name, why in refused.items() if name not in retired}
        reserved = self._reserved(stored, record)
        return replace(record, versions=versions, refused=refused, reserved=reserved)

    def _asked(self, stored: LeagueRecord) -> Iterator[Entrant]:
        """Each bot that is named or given settings, which go over those that it had."""
        flags, named = self.request.flags, list({**self._named, **self.programs.broken})
        if len(named) == 1 and UNNAMED in flags.params:
            flags = flags.unnamed_for(named[0])
        known = {entrant.name: entrant for entrant in stored.entrants}
        for name, given in flags.by_bot([*known, *named], self.settings.limits).items():
            if name in self.programs.broken:
                continue
            source, entrant = self._named.get(name), known.get(name)
            own = given.over(entrant.own if entrant else NO_SETTINGS)
            if source and not (entrant and entrant.hash == source.digest):
                yield Entrant(name, source.digest, own=own)
            elif entrant and (source or own != entrant.own):
                yield entrant._replace(own=own)

    def _recalls(self, name: str) -> bool:
        """Whether a retired bot comes back unchanged. Being among the uploads is not enough."""
        is_alone = len(self.request.bots) == 1 and not self.programs.draws.get(name)
        return is_alone or not self.programs.are_uploads

    @staticmethod
    def _known(name: str, names: list[str], stored: LeagueRecord) -> str:
        found = name if name in names or name in stored.labels else pick(name, names)
        if found is None:
            raise InputError(f"--retire names the {unknown('bot', name, names)}")
        return found

    def _with_sources(self, record: LeagueRecord) -> LeagueRecord:
        sources = self.programs.sources
        for entrant in (record.entries[place] for place in record.active):
            if self.programs.hash(entrant.name) != entrant.hash:
                sources[entrant.name] = self._kept(record, entrant)
                self.programs.restored.add(entrant.name)
            check_params(sources[entrant.name].recipe.dialect, entrant.name, entrant.own.params)
        return record

    def _kept(self, record: LeagueRecord, entrant: Entrant) -> Source:
        name, digest = entrant.name, entrant.hash or ""
        copy = snapshot_of(self.out, record, name, digest)
        if (source := copy.restored(name, digest)) is None:
            raise InputError(
                f"the copy of {quoted(name)} in {copy.folder} is missing or has changed;"
                f" name that bot again, or go on without it by --retire {quoted(name, 200)}"
            )
        return replace(source, python=self.programs.python)

    def to_build(self, record: LeagueRecord) -> Iterable[str]:
        needed = (n for n in record.playing if self._games or self._is_new(record, n))
        return [name for name in needed if name not in self.programs.commands]

    def _is_new(self, record: LeagueRecord, name: str) -> bool:
        was, now = self._stored.entry_of(name), record.entry_of(name)
        return not (was and now and is_same_version(was, now))

    def fall_back(self, record: LeagueRecord) -> LeagueRecord | None:
        programs = self.programs
        new = [name for name in record.playing if self._is_new(record, name)]
        for name in (name for name in record.playing if name not in new):
            if failure := programs.failures.get(name):
                advice = f"To go on without it, add --retire {quoted(name, 200)}."
                raise InputError(f"{failure}\n{advice}")
        broken = {name: programs.failures[name] for name in new if name in programs.failures}
        if programs.are_uploads:
            broken |= self._making_no_move(record, [name for name in new if name not in broken])
        if not broken:
            return None
        self._pass_over(broken)
        return self._with_sources(self._amended(self._stored))

    def _making_no_move(self, record: LeagueRecord, names: list[str]) -> dict[str, BuildError]:
        """Try each upload that would replace a good version, since it may be broken."""
        replacing = [name for name in names if name in self._stored.playing]
        return {
            name: BuildError(
                f"{name}: it made no move in a trial game ({trial.forfeit})",
                f"{trial.detail}\n{trial.stderr}".strip(),
            )
            for name, trial in play_trials(self, record, replacing).items()
            if trial.forfeit and not trial.moved
        }

    def _pass_over(self, broken: Mapping[str, BuildError]) -> None:
        for name, failure in list(broken.items()):
            if not self.programs.are_uploads:
                raise failure
            self.programs.pass_over(name, failure)
            plays_on = name in self._stored.playing
            outcome = "keeps its last good version" if plays_on else "is left out"
            self._warn(f"{name} {outcome}: {self.programs.refused[name]}")

    def schedule(self, out: Path, record: LeagueRecord, rows: ReadRows) -> LeagueSchedule:
        if self._games and len(record.active) < record.table:
            raise InputError(
                f"a table takes {record.table} bots, and the league would have"
                f" {len(record.active)} in play; name more, or add --games 0"
            )
        schedule = self._schedule = LeagueSchedule(out, record, rows())
        if not self._games:
            return schedule
        if lost := schedule.drop_unplayed(was_stopped=not self._stored.sealed):
            self._warn(
                f"logs of {counted(lost, 'set')} are lost; those of bots in play are played again"
            )
        schedule.wanted = schedule.games + whole_sets(self._games, record.table)
        # The versions that this command replaces are measured, and their successors not yet.
        measured = sorted({*self._stored.active, *record.active})
        anchor = schedule.fit().anchor_among(measured, record.anchor)
        schedule.record = replace(schedule.record, anchor=anchor)
        return schedule

    def is_done(self, schedule: LeagueSchedule) -> bool:
        return not self._games or schedule.finished

    def extend(self, schedule: LeagueSchedule) -> bool:
        if schedule.due():
            return False
        schedule.pair_round()
        return True

    def tidy(self, folder: RunFolder, record: LeagueRecord) -> LeagueRecord:
        if self._schedule and self._schedule.leftovers:
            folder.discard(self._schedule.leftovers, keep_in=f"{SET_ASIDE}/dropped")
        return record


def _sandbox_for(
    asked: bool | None, has_uploads: bool, made: LeagueRecord | None
) -> tuple[bool, bool]:
    """Whether to use the sandbox, and whether the user has let uploads play without it."""
    has_uploads |= bool(made and set(made.playing).difference(made.reserved))
    if asked is not None:
        return asked, has_uploads and not asked
    if made and made.no_sandbox:
        return False, True
    return has_uploads or bool(made and made.settings.sandbox), False
