"""Enters a benchmark's baselines beside the entries, to be built and kept as they are."""

from dataclasses import replace
from pathlib import Path

from referee.base.text import pick, quote
from referee.bots.finding.finder import Finder
from referee.contest.file import ContestFile
from referee.contest.formats.interface import Baseline
from referee.contest.record import read_record
from referee.errors import InputError
from referee.runs.entries import Entries
from referee.runs.entry_lines import BotLine
from referee.runs.settings import is_run


def enter_baselines(
    contest: ContestFile, entries: Entries, out: Path | None, finder: Finder
) -> ContestFile:
    """Add them to `entries`. In the contest returned, each has the name that it plays under."""
    if not any(stage.baselines for stage in contest.stages):
        return contest
    stored = read_record(out).stages if out and is_run(out) else ()
    played_as = {each.name: each.bot for stage in stored for each in stage.baselines}
    specs: dict[str, str] = {}
    stages = []
    for stage in contest.stages:
        entered: dict[str, Baseline] = {}
        for baseline in stage.baselines:
            line = BotLine(baseline.bot, baseline.name or None, baseline.place)
            alone = replace(contest, bots=[line]).entries(out, finder)
            if len(alone.draws) != 1:
                raise line.error(f"a baseline is one bot, and {quote(line.spec)} is not")
            [name] = alone.draws
            if name in entered or specs.get(name, line.spec) != line.spec:
                raise line.error(
                    f"two baselines are called {quote(name)};"
                    " list one as {name: NAME, bot: BOT, mark: MARK}"
                )
            if name not in specs:
                specs[name] = line.spec
                played_as[name] = _enter(alone, name, played_as.get(name), entries)
            entered[name] = Baseline(played_as[name], name, baseline.mark)
        stages.append(stage.with_baselines(list(entered.values())))
    return replace(contest, stages=stages)


def _enter(alone: Entries, name: str, played_as: str | None, entries: Entries) -> str:
    if name in alone.failures:
        raise InputError(f"the baseline {quote(name)} cannot play. {alone.failures[name]}")
    source = alone.sources[name]
    # A glob passes over a baseline, as it does over an entry that has a line of its own.
    for other, entry in list(entries.sources.items()):
        if entries.draws[other] and entry.files.items() <= source.files.items():
            del entries.sources[other], entries.draws[other]
    bot = played_as or (f"{name} (yardstick)" if pick(name, entries.draws) else name)
    if clash := pick(bot, entries.draws):
        raise InputError(
            f"the entry {quote(clash)} has a baseline's name;"
            " give it another with a line such as {name: NAME, bot: BOT}"
        )
    entries.sources[bot], entries.draws[bot] = source.with_name(bot), None
    entries.only_samples &= alone.only_samples
    entries.private |= alone.private
    return bot
