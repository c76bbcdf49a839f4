from hypothesis import example, given
from hypothesis import strategies as st

from referee.engine.dialects.interface import LONGEST_LINE, Answer
from referee.engine.dialects.native import Native
from referee.engine.dialects.uci import Uci
from referee.engine.pipes import Inbox

pieces = st.sampled_from([b"move", b"note", b"ready", b" ", b"\n", b"\r\n", b"\xff", b"\xc3\xa9"])
streams = st.lists(pieces | st.binary(max_size=8)).map(b"".join)


def fed(*chunks):
    inbox = Inbox(Native())
    for chunk in chunks:
        inbox.feed(chunk)
    return inbox


@given(streams, st.integers(1, 9))
def test_how_bytes_are_split_makes_no_difference(data, size):
    chunks = [data[start : start + size] for start in range(0, len(data), size)]
    whole, split = fed(data), fed(*chunks)
    assert (whole.answers, whole.unfinished) == (split.answers, split.unfinished)
    assert whole.fault is None


def test_the_last_note_goes_with_the_next_move_cut_to_200_characters():
    inbox = fed(b"note first\nnote " + "é".encode() * 300 + b"\nmove a\nmove b\n")
    assert inbox.answers == [Answer("move", "a", "é" * 200), Answer("move", "b")]


def test_a_line_may_be_exactly_64_kib():
    assert fed(b"x" * LONGEST_LINE, b"\r", b"\nmove a\n").answers == [Answer("move", "a")]
    assert fed(b"x" * (LONGEST_LINE + 1)).fault.kind == "flood"


def test_a_turn_may_be_exactly_1_mib_and_the_count_restarts_with_each_move():
    turn = b"x\n" * (Native.most_per_turn // 2 - 4) + b"move ab\n"
    assert len(turn) == Native.most_per_turn
    assert fed(turn, turn).fault is None
    assert fed(b"\n" + turn).fault.kind == "flood"
    assert fed(turn[:-8], turn[-8:]).fault is None
    assert fed(b"\n" + turn[:-8], turn[-8:]).fault.kind == "flood"
    assert fed(b"\n" * 500 + b"x" * (LONGEST_LINE + 1) + b"\n\n").fault.kind == "flood"


def test_nothing_is_kept_after_a_flood():
    inbox = fed(b"move a\n", b"x" * (LONGEST_LINE + 1), b"\nmove b\n")
    assert (inbox.answers, inbox.unfinished) == ([Answer("move", "a")], b"")


uci_pieces = st.sampled_from(
    [b"info depth 3 nodes 9 score cp 5", b"info depth 4", b"Best", b"move e2e4", b" ", b"\n", b"\n"]
)


@given(st.lists(uci_pieces).map(b"".join), st.integers(1, 40))
def test_putting_output_off_delays_no_answer_and_changes_none(data, size):
    eager, lazy = Inbox(Uci()), Inbox(Uci())
    eager._dialect._awaited = lazy._dialect._awaited = ""
    for start in range(0, len(data), size):
        eager.feed(data[start : start + size])
        lazy.feed_lazily(data[start : start + size])
        assert (lazy.answers, lazy.empty) == (eager.answers, eager.empty)


USUAL = b"info depth 9 seldepth 12 multipv 1 score cp -3 nodes 70 nps 9 time 4 pv e2e4 e7e5\n"
uci_lines = st.sampled_from(
    [
        USUAL,
        USUAL.replace(b"\n", b"\r\n"),
        USUAL.replace(b"multipv 1", b"multipv 2"),
        USUAL.replace(b"cp -3", b"mate 2"),
        USUAL.replace(b"time 4", b"multipv 3"),
        b"info depth 2 score cp 1 nodes 5 pv d2d4\n",
        b"info nodes 99\n",
        b"BestMove d2d4\n",
        b"bestmove e2e4 ponder e7e5\n",
        b"bestmove a1a1\n",
    ]
)


@example([b"info nodes 99\n", USUAL], b"bestmove e7e8q\n")
@given(st.lists(uci_lines, max_size=4), uci_lines)
def test_reading_a_turn_at_once_gives_what_its_lines_would(lines, last):
    whole, by_line = Inbox(Uci()), Inbox(Uci())
    whole._dialect._awaited = by_line._dialect._awaited = ""
    whole.feed(b"".join([*lines, last]))
    for line in [*lines, last]:
        by_line.feed(line)
    assert (whole.answers, whole.empty) == (by_line.answers, by_line.empty)


def test_a_usual_turn_is_read_at_once():
    dialect = Uci()
    dialect._awaited = ""
    answer = dialect.read_at_once(b"info string hello\n" + USUAL + b"bestmove e2e4\n")
    assert answer == Answer("move", "e2e4", stats={"depth": 9, "nodes": 70, "score": -3})


def test_only_a_little_output_is_put_off():
    inbox = Inbox(Uci())
    inbox._dialect._awaited = ""
    put_off = [inbox.feed_lazily(b"x" * 1000) for _ in range(66)]
    assert put_off == [True] * 8 + [False] * 58
    assert inbox.fault.kind == "flood"


def test_an_engines_figures_outlast_any_amount_of_chatter_which_is_not_kept():
    inbox = Inbox(Uci())
    inbox.feed(b"info depth 3 nodes 5 score cp 7\ninfo depth 4\ninfo nodes 9\n")
    inbox.feed(b"info string hello\n" * 10_000)
    assert len(inbox._dialect._info) <= 200
    inbox.feed(b"bestmove e2e4\n")
    assert inbox.answers[0].stats == {"depth": 4, "nodes": 9, "score": 7}
