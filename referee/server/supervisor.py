"""Keeps a season's workers running, and passes on what they report."""

import select
import time
from collections.abc import Callable, Mapping
from threading import Event

from referee.engine.processes.channel import Channel
from referee.engine.processes.worker import Worker
from referee.errors import RefereeError, explain
from referee.server.reports import SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_TRIES, Listener, Report
from referee.server.season import Season

Job = Callable[[Channel, Season], None]
_SECONDS_BEFORE_REPEATING = 3600  # the same message
_LONGEST_PAUSE = 60.0


def supervise(season: Season, jobs: Mapping[str, Job], listen: Listener, stop: Event) -> None:
    """Run each job in a worker until `stop` is set. One that fails is started again after a pause.

    `jobs` are listed under the words by which a warning names them.
    """
    running: dict[Worker, str] = {}
    starts = dict.fromkeys(jobs, 0.0)  # when to start each job that is neither running nor done
    pauses = dict.fromkeys(jobs, SECONDS_BETWEEN_TRIES)
    quiet_until: dict[str, float] = {}

    def tell(report: Report) -> None:
        if quiet_until.get(report.text, 0) < time.time():
            quiet_until[report.text] = time.time() + _SECONDS_BEFORE_REPEATING
            listen(report)

    def note_failure(title: str, error: RefereeError) -> None:
        tell(Report(f"{title} has stopped, and will be tried again: {error}", is_warning=True))
        starts[title] = time.monotonic() + pauses[title]
        pauses[title] = min(2 * pauses[title], _LONGEST_PAUSE)

    try:
        while not stop.is_set():
            for title in [title for title, start in starts.items() if start <= time.monotonic()]:
                del starts[title]
                try:
                    running[Worker(_do, jobs[title], season)] = title
                except OSError as error:
                    note_failure(title, explain(error))
            poller = select.poll()
            for worker in running:
                poller.register(worker, select.POLLIN)
            ready = dict(poller.poll(1000 * SECONDS_BETWEEN_LOOKS))
            for worker in [worker for worker in running if worker.fileno() in ready]:
                try:
                    if report := worker.receive():
                        tell(report)
                        continue
                except RefereeError as error:
                    note_failure(running[worker], error)
                del running[worker]
                worker.close()
    finally:
        for worker in running:
            worker.close(at_once=True)


def _do(channel: Channel, job: Job, season: Season) -> None:
    job(channel, season)
    channel.send(None)
