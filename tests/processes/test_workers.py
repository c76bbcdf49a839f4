import os
import signal
from pathlib import Path

import pytest
from support import leftovers

from referee.engine.processes.worker import Workers
from referee.errors import InputError, RunError


def serve(channel, factor):
    for job in channel:
        if job == "refused":
            raise InputError("not this one")
        if job == "fatal" or (job == 3 and not Path("died").exists()):
            Path("died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        channel.send((job * factor, os.getpid()))


def results(jobs):
    return list(Workers(serve, 10, describe=lambda job: f"the job {job}").run_all(jobs, 2))


def test_each_job_comes_back_once_though_a_worker_dies():
    finished = results(range(9))
    assert sorted((job, value) for job, (value, _) in finished) == [(n, n * 10) for n in range(9)]
    assert Path("died").exists()
    assert len({pid for _, (_, pid) in finished}) in (2, 3)


@pytest.mark.parametrize(
    ("job", "error", "said"),
    [("fatal", RunError, "5 times over, in the job fatal"), ("refused", InputError, "not this")],
)
def test_a_job_that_cannot_be_done_ends_every_worker(job, error, said):
    with pytest.raises(error, match=said):
        results([1, job, 2])
    assert not leftovers()
