from authoring import need_language, write
from hypothesis import given
from hypothesis import strategies as st

import referee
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


def test_an_engines_figures_outlast_any_amount_of_chatter_which_is_not_kept():
    inbox = Inbox(Uci())
    inbox.feed(b"info depth 3 nodes 5 score cp 7\ninfo depth 4\ninfo nodes 9\n")
    inbox.feed(b"info string hello\n" * 10_000)
    assert len(inbox._dialect._info) <= 200
    inbox.feed(b"bestmove e2e4\n")
    assert inbox.answers[0].stats == {"depth": 4, "nodes": 9, "score": 7}


NEW_KEYS_IN_EACH_GAME = r"""#include <stdio.h>
#include <string.h>
int main(void) {
    char line[8192], move[64];
    int game = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "start", 5)) { game++; puts("ready reuse"); }
        sscanf(line, "legal %63s", move);
        if (!strncmp(line, "go ", 3)) {
            for (int key = 0; key < 17; key++) printf("stat game%d_%d=1\n", game, key);
            printf("move %s\n", move);
        }
        fflush(stdout);
    }
}
"""


def test_a_reused_bot_may_send_other_figures_in_each_game(tmp_path):
    need_language("c")
    write("bot.c", NEW_KEYS_IN_EACH_GAME)
    referee.match("dominoes", ["a=bot.c", "b=bot.c"], games=60, seed="1", jobs=1, out="run")
    logs = [referee.load_log(path) for path in tmp_path.glob("run/games/*.yaml")]
    assert len(logs) == 60
    assert {len(turn.stats or ()) for log in logs for turn in log.turns} == {17}


def test_only_a_lone_answer_is_taken_without_a_second_look():
    assert fed(b"note a\nmove b\n").take_only_answer("move") == Answer("move", "b", "a")
    for more in (b"move c\n", b"chatter\n", b"mo"):
        assert fed(b"move b\n" + more).take_only_answer("move") is None
    assert fed(b"move b\n").take_only_answer("ready") is None
