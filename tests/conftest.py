import os
import signal
import uuid
from weakref import WeakSet

import pytest
from hypothesis import HealthCheck, settings
from support import MARK

from referee.engine import game_process

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Run in the background or under nohup, pytest would pass these on to the referee as ignored.
for number in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Share out the tests so that little is set up twice.

    One process has the browsers, and starts first. Dask leaves threads behind, which make every
    later worker slow to start, so its tests come last.
    """
    items.sort(key=lambda item: ("cluster" in item.nodeid, item.path.parent.name != "site"))
    for item in items:
        if "cluster" not in item.nodeid:
            group = "site" if item.path.parent.name == "site" else item.path.stem
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def own_build_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFEREE_CACHE", str(tmp_path_factory.mktemp(f"cache-{uuid.uuid4().hex}")))
        patch.delenv("NO_COLOR", raising=False)
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # its threads spin when numpy is imported
        yield


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder, and marks the processes that it starts."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(os.environ, MARK, uuid.uuid4().hex)


_earlier_games = WeakSet()


@pytest.fixture(autouse=True)
def no_earlier_game_process():
    """A game that a module or a cache holds has a process, which must not pass for a leftover."""
    _earlier_games.update(game_process._stand_ins.values())
    game_process._stand_ins.clear()
    for game in _earlier_games:
        game.process.close()
