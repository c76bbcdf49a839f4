import tempfile
from pathlib import Path

import pytest

import referee


def test_a_match_that_is_not_kept_has_the_same_result_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    match = {"game": "dominoes", "bots": ["heavy", "random"], "games": 4, "seed": 1, "jobs": 1}
    unkept = referee.match(**match, keep=False).to_json()
    with pytest.raises(referee.InputError, match="only one"):
        referee.match(**match, keep=False, out="out")
    assert not list(Path().iterdir())
    assert unkept["out"] is None
    assert unkept["pairs"] == referee.match(**match).to_json()["pairs"]
