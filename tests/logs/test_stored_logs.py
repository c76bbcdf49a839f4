"""Logs that the referee once wrote in format 1. They also pin what a seed deals.

Never regenerate them. If one fails, a published log would too: raise the game's `rules`, or the
log's format, and store new ones beside these.
"""

import pytest
from playing import SAMPLE_LOGS, dealt

from referee import load_log
from referee.engine.logs.write import log_text
from referee.engine.replay import game_of, judge

FILES = sorted(SAMPLE_LOGS.iterdir())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_stored_game_is_still_dealt_judged_and_written_the_same(path):
    log = load_log(path)
    assert dealt(log.game, log.seed, len(log.players), **log.options) == log.deal
    judge(log, game_of(log, path.name))
    assert log_text(log) == path.read_text("utf-8")


def test_they_show_every_ending():
    reasons = {load_log(path).result.reason for path in FILES}
    assert reasons == {"out", "blocked", "finished"}
    turns = load_log(SAMPLE_LOGS / "dendoku-forfeits.yaml").turns
    assert [(turn.forfeit, turn.at) for turn in turns if turn.forfeit] == [
        ("crash", "start"),
        ("illegal", None),
    ]
