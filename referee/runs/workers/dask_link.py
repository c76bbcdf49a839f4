"""Connects to a Dask scheduler, and lists and calls its workers. No other module imports Dask."""

import logging
import pickle
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import Any, cast

import dask.config
from distributed import Client, LocalCluster, Security

from referee.errors import RunError
from referee.version import __version__

_NOISY_LOGGERS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")
# A local cluster needs no web pages and no profiler.
_QUIET = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}


class DaskLink:
    """A connection to the Dask scheduler at `address`.

    The address "local" starts a cluster of `local_workers` on this machine.
    """

    def __init__(self, address: str, local_workers: int) -> None:
        self._address = address
        with ExitStack() as opened:
            # These log a traceback for each lost connection, which referee reports in one line.
            for logger in map(logging.getLogger, _NOISY_LOGGERS):
                opened.callback(logger.setLevel, logger.level)
                logger.setLevel(logging.CRITICAL)
            try:
                with warnings.catch_warnings(action="ignore"):
                    target, security = address, None
                    if address == "local":
                        # TLS settings in the environment are meant for other machines.
                        security = cast(Any, Security)(require_encryption=False)
                        target = opened.enter_context(_start_local_cluster(local_workers, security))
                    self._client: Any = opened.enter_context(
                        cast(Any, Client)(
                            target, security=security, set_as_default=False, timeout=10
                        )
                    )
                    versions = self._client.sync(self._client.scheduler.versions)
            except (OSError, ValueError, TypeError, RuntimeError) as error:
                raise RunError(
                    f"cannot reach a Dask scheduler at {address}: {error}. Give its address as"
                    " tcp://HOST:PORT, or as tls://HOST:PORT. TLS also needs the variables that"
                    " docs/cluster.md lists"
                ) from None
            if mismatch := _python_mismatch(versions):
                raise RunError(f"the scheduler at {address} cannot be used: {mismatch}")
            self._opened = opened.pop_all()

    def threads_by_worker(self) -> dict[str, int]:
        """The number of threads of each connected worker, by its address."""
        return dict(self._ask(lambda client: client.nthreads()))

    def python_mismatches(self, workers: list[str]) -> dict[str, str | None]:
        """For each worker that answers, how its Python differs from ours, or None if it does not.

        The question sends no code, so it is safe to put to a worker with any version.
        """
        question = {"msg": {"op": "versions"}, "workers": workers, "on_error": "ignore"}
        answers = self._ask(lambda client: client.sync(client.scheduler.broadcast, **question))
        return {worker: _python_mismatch(versions) for worker, versions in answers.items()}

    def _ask(self, question: Callable[[Any], Any]) -> Any:
        """Put a question to the scheduler, or raise `RunError` if the connection is lost."""
        with suppress(OSError, RuntimeError, AttributeError):
            if self._client.status == "running":
                return question(self._client)
        raise RunError(f"lost the connection to the scheduler at {self._address}")

    def call(self, worker: str, function: str, *arguments: object) -> "Future[bytes | str]":
        """Call a function of the module `remote` on one worker.

        The future gives the pickled result as bytes, or else text that says why the worker is
        unfit.
        """
        executor = self._client.get_executor(workers=[worker], pure=False)
        payload = pickle.dumps(arguments)
        return cast(
            "Future[bytes | str]",
            executor.submit(_make_remote_caller(), __version__, function, payload),
        )

    def close(self) -> None:
        """Disconnect, and stop the cluster if it is a local one."""
        self._opened.close()


def _python_mismatch(versions: Any) -> str | None:
    """Say how another machine's Python differs from ours, or None for the same minor version.

    Dask sends functions as bytecode, which crashes any other minor version.
    """
    theirs = ".".join(versions["host"]["python"].split(".")[:2])
    ours = "{}.{}".format(*sys.version_info)
    return None if theirs == ours else f"it has Python {theirs}, and this run needs {ours}"


def _start_local_cluster(workers: int, security: Security) -> Any:
    """Start a cluster on this machine, which listens only on 127.0.0.1."""
    # Games run in processes of their own, so Dask's workers need only be threads. With no host
    # given, Dask would open a socket towards a public address to learn its own.
    with dask.config.set(_QUIET):
        return cast(Any, LocalCluster)(
            n_workers=workers,
            threads_per_worker=1,
            processes=False,
            protocol="tcp://",
            security=security,
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address=None,
            worker_dashboard_address=None,
            memory_limit=0,
            silence_logs=logging.CRITICAL,
        )


def _make_remote_caller() -> Callable[[str, str, bytes], bytes | str]:
    """Make the function that Dask runs on a worker. It is what calls into `remote` there.

    Dask sends a nested function by value, and not by name. So it can run, and report the problem,
    even where referee is missing or has another version.
    """

    def referee_batch(version: str, function: str, payload: bytes) -> bytes | str:
        import pickle
        from importlib import import_module

        try:
            package = import_module("referee")
        except ImportError:
            return "referee is not installed there"
        if (found := getattr(package, "__version__", "unknown")) != version:
            return f"it has referee {found}, and this run needs {version}"
        from distributed import get_worker

        from referee.runs.workers import remote

        worker: Any = get_worker()
        task = worker.state.tasks[worker.get_current_task()]
        extra = [lambda: task.state == "cancelled"] if function == "play_batch" else []
        return pickle.dumps(getattr(remote, function)(*pickle.loads(payload), *extra))

    return referee_batch
