"""The worker that builds each upload in the sandbox, and checks it as `referee check` would."""

import select
import time
from contextlib import suppress
from pathlib import Path

from referee.base.cache import cache_folder
from referee.base.files import files_under
from referee.base.text import quote, well_formed
from referee.bots.build import build, open_sandbox
from referee.bots.copies.workspace import ThrowawayWorkspaces
from referee.bots.spec import Entry, load, resolve
from referee.bots.toolchains import MissingKnownTool
from referee.checks.bot.conditions import Conditions, check_bot, settle_conditions
from referee.checks.bot.steps import BotStep
from referee.engine.bot_settings import NO_FLAGS
from referee.engine.processes.channel import Channel
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Worker
from referee.errors import RefereeError
from referee.server.reports import SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_TRIES, Reporter
from referee.server.season import Season
from referee.server.store import Store, Upload

_PATIENCE_MS = 250
_MOST_CHARACTERS = 8000  # of a compiler's output, or of stderr
_PASSED = "It passed its check, and is about to join the ladder."
_DELAYED = "The server could not check it yet, which is not its fault. It will try again."


def check_uploads(channel: Channel, season: Season) -> None:
    """Check uploads as they come, several at once, and each entrant's in the order handed in."""
    reporter, store = Reporter(channel), Store(season.database)
    conditions = _conditions_of(season)
    most = games_at_once(season.jobs, conditions.limits.cores)
    under_way: dict[Worker, tuple[Upload, str]] = {}
    next_try: dict[str, float] = {}  # for uploads whose check failed through no fault of theirs
    while True:
        for upload in store.uploads_that_are("queued") if len(under_way) < most else ():
            is_busy = any(upload.entrant == other.entrant for other, _ in under_way.values())
            if len(under_way) < most and not is_busy and next_try.get(upload.id, 0) < time.time():
                name = next(each.name for each in store.entrants() if each.number == upload.entrant)
                worker = Worker(_check, season, conditions, upload, name, inherit=True)
                under_way[worker] = upload, name
        for worker in select.select(list(under_way), [], [], SECONDS_BETWEEN_LOOKS)[0]:
            upload, name = under_way.pop(worker)
            with worker:
                try:
                    verdict, lacking = worker.receive()
                except RefereeError as error:
                    verdict, lacking = upload._replace(reason=_DELAYED), None
                    next_try[upload.id] = time.time() + SECONDS_BETWEEN_TRIES
                    reporter.warn(
                        f"the upload {upload.id} of {quote(name)} cannot be checked: {error}\n"
                        "It will be tried again, and the final waits for it. To go on without it,"
                        f" run this command again with --refuse {upload.id}."
                    )
            if lacking:
                reporter.warn(f"an upload was refused, as this machine lacks a tool: {lacking}")
            store.update_upload(verdict, was="queued")


def _conditions_of(season: Season) -> Conditions:
    """Return the conditions of the ladder, which are those of the contest's first stage."""
    contest, _ = season.read_file(season.ladder)
    anyone = Entry("", None, season.uploads)
    found = settle_conditions(contest.game, anyone, {}, NO_FLAGS, True, season.file, lambda _: None)
    sandbox = open_sandbox([season.out, season.file.absolute().parent])
    return found._replace(sandbox=sandbox)


def _check(
    channel: Channel, season: Season, conditions: Conditions, upload: Upload, name: str
) -> None:
    """Send back the upload with its verdict, and what this machine lacks for it, if anything."""
    path = upload.path_in(season.uploads.absolute())
    path.stat()  # if it has been lost, that is not the entrant's fault
    entry = resolve(path, conditions.game.name, name=name)
    with ThrowawayWorkspaces() as workspaces:
        steps = list(check_bot(entry, conditions, (), None, _PATIENCE_MS, workspaces))
    failed = [step for step in steps if step.status == "fail"]
    warned = [_describe(step, name) for step in steps if step.status == "warn"]
    size, lacking = _measure(entry, path, conditions)
    verdict = upload._replace(
        bytes=size,
        status="refused" if failed else "passed",
        reason=_without_paths(_describe(failed[0], name), path) if failed else _PASSED,
        output=_without_paths(_output_of(failed[0]) if failed else "\n".join(warned), path),
    )
    channel.send((verdict, lacking))


def _measure(entry: Entry, path: Path, conditions: Conditions) -> tuple[int, str | None]:
    """Return the bytes that an upload takes, and any tool that it needs and this machine lacks.

    The check has left it unpacked and built in the cache, so this repeats little work.
    """
    size, finder = path.stat().st_size, conditions.finder
    assert conditions.sandbox
    with suppress(RefereeError):
        if unpacked := finder.unpack_if_archive(path):
            size += sum(file.stat().st_size for file in files_under(unpacked))
        source = load(entry, alone=True, finder=finder)
        try:
            command = build(source, conditions.limits.memory_mb, conditions.sandbox)
        except MissingKnownTool as error:
            return size, error.cause.removeprefix(f"{entry.name}: ")
        built = (Path(file) for file in set(command.required_files))
        size += sum(file.stat().st_size for file in built if file.is_relative_to(cache_folder()))
    return size, None


def _describe(step: BotStep, name: str) -> str:
    detail = step.detail.removeprefix(f"{name}: ").rstrip(".")
    verb = "failed" if step.status == "fail" else "has a warning from"
    return f"It {verb} the step “{step.title}”: {detail}. {step.fix}".strip()


def _output_of(step: BotStep) -> str:
    """Return a compiler's first lines, or a bot's last."""
    stderr = step.stderr.decode(errors="replace")
    return (step.output[:_MOST_CHARACTERS] or stderr[-_MOST_CHARACTERS:]).rstrip()


def _without_paths(text: str, upload: Path) -> str:
    """Return text that an entrant may see, with no word of where the server keeps things."""
    for folder in (upload.parent, cache_folder()):
        text = text.replace(f"{folder}/", "")
    return well_formed(text)
