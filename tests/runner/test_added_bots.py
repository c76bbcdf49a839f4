from pathlib import Path

import pytest
from authoring import scripted_bot

from referee.base.limits import Limits
from referee.bots.build import build
from referee.bots.spec import load_seats
from referee.catalog import find_game
from referee.games.options import settle_options
from referee.logs.read import load_log
from referee.runner.cluster import ClusterPool
from referee.runner.games import Setup
from referee.runner.jobs import Batch
from referee.runner.pool import LocalPool
from referee.store.files import RunFiles
from referee.store.series import Series


@pytest.mark.parametrize("where", ["local", "cluster"])
def test_a_pool_learns_a_bot_while_it_runs(where):
    sources = load_seats(["random", "heavy", scripted_bot("late.py")], "dominoes", alone=True)
    late = sources.pop("late")
    hashes = {name: source.digest for name, source in sources.items()}
    commands = {name: build(source, 1024) for name, source in sources.items()}
    options = settle_options(find_game("dominoes").options, {})
    setup = Setup("dominoes", options, Limits(clock=False), hashes, commands)
    series = Series(("random", "heavy"), "seed", options=options, limits=setup.limits)
    if where == "local":
        pool = LocalPool(setup, Path("out"), 1)
    else:
        pool = ClusterPool("local", 1, setup, sources, False, print)
    try:
        pool.submit(Batch(series, range(1)))
        pool.collect()
        pool.add_bot(late, build(late, 1024))
        pool.submit(Batch(series._replace(players=("late", "heavy")), range(2, 3)))
        for record in pool.collect()[1].records:
            RunFiles(Path("out")).save(record)
    finally:
        pool.close(at_once=False)
    log = load_log("out/games/000003.yaml")
    assert (log.players[0].name, log.players[0].hash) == ("late", late.digest)
    assert log.result.reason != "forfeit"
