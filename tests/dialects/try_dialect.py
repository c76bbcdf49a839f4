"""Plays toy.py, in a dialect, against rival.py: try_dialect.py DIALECT START_MS [check] [rerun]"""

import json
import sys
from dataclasses import replace
from pathlib import Path

from referee.bots.build import build
from referee.bots.copies.workspace import Workspaces
from referee.bots.spec import load, resolve
from referee.checks.bot.examiner import Examiner
from referee.checks.rerun import RerunJob, rerun_seat
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.logs.write import log_text
from referee.games import Dice
from referee.runs.workers import shipping
from referee.runs.workers.games import Setup
from referee.runs.workers.single import play_one

dialect, start_ms, *jobs = sys.argv[1:]
game, limits = find_game("dominoes"), Limits(start_ms=int(start_ms))
toy, rival = (load(resolve(file, game.name), alone=True) for file in ("toy.py", "rival.py"))
toy = replace(toy, recipe=toy.recipe._replace(dialect=dialect))

# The bot goes the way that it would to a cluster.
label = shipping.describe_source(toy)
shipping.unpack(label, shipping.read_contents(toy))
command = build(shipping.load_source(label, label.folder), limits.memory_mb, Workspaces())

setup = Setup(
    game.name,
    {},
    limits,
    {},
    {"toy": command, "rival": build(rival, limits.memory_mb, Workspaces())},
)
log, stderr = play_one(setup, ["toy", "rival"], "7", game.deal(Dice("7"), 2, {}))
Path("game.yaml").write_text(log_text(log))
report = {"stderr": stderr.get(0, b"").decode()}
if "check" in jobs:
    steps = Examiner(game, {}, limits).examine(command, ["answers", "unknown", "reuse", "exits"])
    report["check"] = {step.name: step.status for step in steps}
if "rerun" in jobs:
    report["rerun"] = rerun_seat(
        RerunJob(log, 0, command, limits), game, lambda turn: None
    ).to_json()
print(json.dumps(report))
