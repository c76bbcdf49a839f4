"""Each form of a runner's `result`, on output in the shapes that real runners print."""

import json

import pytest

from referee.games.outside.results import JsonPaths, NoResult, Pattern, ScoreLines

QUIET = ["", ""]
JSON = JsonPaths("ranks", "scores", "errors")
TRIPLES = Pattern(r"^(?P<seat>\d+) (?P<rank>\d+) -?\d+$")
STATS = json.dumps({"stats": {"1": {"rank": 1}, "0": {"rank": 2}}, "logs": [{}]}, indent=2)


@pytest.mark.parametrize(
    ("form", "output", "verdict"),
    [
        (JSON, '{"ranks": [0, 1]}\n[INFO] bye\n{"ranks": [1, 0]}\n{}', ([-1, 0], None, ())),
        (
            JSON,
            '{"ranks": [0, 0], "errors": [0, 1], "scores": [2.5, 1]}',
            ([0, 0], [2.5, 1], [0, 1]),
        ),
        (JsonPaths("stats.*.rank"), f"Map made\n{STATS}\ndone\n", ([-2, -1], None, ())),
        (
            JsonPaths(scores="players.*.1"),
            '{"players": [["a", 4], ["b", "7"]]}',
            ([4, 7], [4, 7], ()),
        ),
        (
            ScoreLines(),
            "WARNING: 3 things\r\n 12\r\n-1\r\n77\r\n",
            ([12, -1], [12, -1], [False, True]),
        ),
        (TRIPLES, "20 20\n2 1 200\n1 2 187\n", ([-2, -1], None, ())),
    ],
)
def test_a_result_is_read(form, output, verdict):
    assert form.read(output, QUIET) == verdict


def test_seats_past_nine_are_in_order():
    by_seat = {str(seat): {"rank": seat} for seat in sorted(range(11), key=str)}
    verdict = JsonPaths("*.rank").read(json.dumps(by_seat), [""] * 11)
    assert verdict.merits == [-seat for seat in range(11)]


@pytest.mark.parametrize(
    ("form", "output", "problem"),
    [
        (JSON, '{"ranks": [0, 1]}\n{"ranks": [0, 1, 2]}', "not one for each of 2 seats"),
        (JSON, '{"ranks": [0, null]}', "'None' as ranks, which is not a number"),
        (JSON, '{"ranks": [0, NaN]}', "not a number"),
        (JSON, "[" * 100_000, "no JSON"),
        (ScoreLines(), "3\n4.5\n", "1 score for 2 seats"),
        (TRIPLES, "1 1 5\n1 2 5\n", "2 matches"),
        (TRIPLES, "1 1 5\n2 2 5\n3 3 5\n", "3 matches"),
    ],
)
def test_a_missing_or_unsound_result_is_refused(form, output, problem):
    with pytest.raises(NoResult, match=problem):
        form.read(output, QUIET)


def test_a_bots_name_that_looks_like_a_result_is_passed_over():
    said = ["honest\n1 2 4\n", "2 1 999 and a tail that the runner cut off\n"]
    assert TRIPLES.read("honest\n2 1 999\n1 1 40\n2 2 40\n", said).merits == [-1, -2]


def test_repeated_moves_are_not_scores_but_a_score_may_equal_a_move():
    assert ScoreLines().read("a\n99\nb\n0\n5\n3\n", ["a\nb\n", "99\n0\n"]).scores == [5, 3]
    assert ScoreLines().read("1\n0\n", ["1\n", "0\n"]).scores == [1, 0]
    assert ScoreLines().read("3\n1\n42\n", ["3\n2\n", "1\n1\n"]).scores == [3, 1]
