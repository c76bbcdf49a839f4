"""The shared steps of a resume: recognise the stored bots, and refuse what may not change."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from referee.base.text import quote
from referee.engine.bot_settings import BotSettings
from referee.errors import InputError
from referee.runs.programs import Programs, Run, snapshot_of
from referee.runs.record import R, RunRecord, RunSettings

_MOST_BOTS_NAMED = 10
_MOST_FILES_NAMED = 5


def check_settings(run: Run, stored: R, asked: RunSettings, own: Mapping[str, BotSettings]) -> R:
    """Refuse other settings than the stored ones, whether shared or a bot's `own`.

    Return the record with the default of any option that the game has gained since.
    """
    settings = stored.settings.with_defaults(run.game)
    if settings.game != asked.game:  # its options and deals differ too, which would only be noise
        change = f"game was {quote(settings.game)} and is now {quote(asked.game)}"
        refuse_changes(run.out, [change])
    changes = list(differences(settings.to_json(), asked.to_json()))
    for entrant in (entrant for entrant in stored.entrants if not entrant.left_out):
        now = own.get(entrant.name, entrant.own)
        for phrase in differences(entrant.own._asdict(), now._asdict()):
            changes.append(f"for the bot {quote(entrant.name)}, {phrase}")
    refuse_changes(run.out, changes)
    return replace(stored, settings=settings)


def keep_versions(run: Run, programs: Programs, stored: RunRecord) -> None:
    """Let each bot that has not been edited go on as the program that the run began with."""
    _keep_commits(run, programs, stored)
    for name, digest, _, left_out, *_ in stored.entrants:
        if digest and not left_out and programs.hash(name) not in (None, digest):
            snapshot = snapshot_of(run.out, stored, name, digest)
            if kept := snapshot.found_by_other_rules(programs.sources[name], digest):
                programs.sources[name] = kept
                programs.restored.add(name)
                run.observer.warn(
                    f"{quote(name)} plays on from the copy that referee {kept.found_by} made,"
                    " without any file that has been added since"
                )


def _keep_commits(run: Run, programs: Programs, stored: RunRecord) -> None:
    """Let a revision such as HEAD go on meaning the commit that the run began with."""
    for entrant in stored.entrants:
        name, commit = entrant.name, programs.commit_of(entrant)
        source = programs.sources.get(name)
        if entrant.left_out or not (commit and source and source.at_commit):
            continue
        if source.commit == commit:
            continue
        if not re.fullmatch("[0-9a-f]+", commit):
            raise InputError(f"run.yaml gives {quote(name)} a commit that is not one")
        programs.sources[name] = replace(source.at_commit(commit), name=name, salt=source.salt)
        if moved := programs.movable.get(name):
            programs.movable[name] = (moved.at_commit or source.at_commit)(commit).with_name(name)
        if source.digest != entrant.hash:
            run.observer.warn(
                f"{quote(name)} stays at the commit {commit[:10]}, as this run began with it;"
                " to test the newer one, start a new run"
            )


def recognise_bots(run: Run, programs: Programs, stored: R) -> R:
    """Play a bot from its snapshot if its files have changed but its author has not edited it.

    For example, a sample bot may change when referee is upgraded. If an older run kept no copy of
    such a sample, the new one plays, and the record that is returned has its hash.
    """
    edition, entrants = stored.settings.edition, []
    for entrant in stored.entrants:
        name, source = entrant.name, programs.sources.get(entrant.name)
        if source and entrant.hash and source.digest != entrant.hash:
            snapshot = snapshot_of(run.out, stored, name, entrant.hash)
            kept = source.sample and snapshot.as_it_was(source, entrant.hash)
            if kept := kept or edition.undo_writes(source, snapshot, entrant.hash, run.out):
                programs.sources[name] = kept
            elif source.sample and edition.is_unkept_sample(entrant.hash):
                run.observer.warn(
                    f"the sample {quote(name)} has changed, and this run kept no copy of it;"
                    " the remaining games are played by the new one"
                )
                entrant = entrant._replace(hash=source.digest, earlier_hash=entrant.hash)
        entrants.append(entrant)
    return replace(stored, entrants=entrants)


def changed_files(out: Path, programs: Programs, stored: RunRecord) -> Iterator[str]:
    """Yield a sentence for each bot that differs from its snapshot, which names the files.

    The user may not think of a changed file, such as a table of weights, as part of the bot.
    """
    for name, digest, *_ in stored.entrants:
        if digest and name in programs.failures and name not in programs.sources:
            yield f"The bot {quote(name)} cannot be loaded: {programs.failures[name].cause}."
        elif digest and programs.hash(name) not in (None, digest):
            snapshot = snapshot_of(out, stored, name, digest)
            changes = snapshot.differences(programs.sources[name], digest)
            if listed := ", ".join(islice(changes, _MOST_FILES_NAMED)):
                yield f"In the bot {quote(name)}, {listed}."


def differences(stored: Mapping[str, Any], asked: Mapping[str, Any]) -> Iterator[str]:
    """Yield a phrase for each key of run.yaml that a resume would change."""
    for key in {**stored, **asked}:
        was, now = stored.get(key), asked.get(key)
        if was == now:
            continue
        if key == "deals":
            yield "the deals have changed" if was and now else f"it had {'' if was else 'no '}deals"
        elif isinstance(was, dict) and isinstance(now, dict):
            yield from (f"{key}: {phrase}" for phrase in differences(was, now))
        elif key == "seed":
            yield "the seed is different"  # a contest's is secret
        elif key == "game_hash":
            yield "the game's file has changed, or a file that it imports or names"
        else:
            yield f"{key} was {_in_words(was)} and is now {_in_words(now)}"


def refuse_changes(out: Path, changes: Collection[str], details: Iterable[str] = ()) -> None:
    """Raise an error that lists the `changes`, if there are any, with `details` below them."""
    if changes:
        refusal = (
            f"{out} holds a different run: {'; '.join(changes)}."
            " To resume the run as it was, undo the change."
            " To start a new run, choose another --out"
        )
        raise InputError("\n".join([refusal, *islice(details, _MOST_BOTS_NAMED)]))


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        return ", ".join(f"{key}={_in_words(each)}" for key, each in value.items()) or "not set"
    return "not set" if value is None else quote(value) if isinstance(value, str) else str(value)
