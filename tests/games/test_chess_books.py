import io
from pathlib import Path

import chess.pgn
import pytest

from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games.catalog import sample_deals
from referee.runs.deals.files import read_pool

GAME = find_game("chess")
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq"
ANNOTATED = r"""% an escaped line: 1. a4
[Event "A \"quoted\" [name]"]
[Result "1-0"]

{Before the moves (1. h4)} 1.e4 $1 e5!? {[%clk 0:01:00]
[not a tag]} 2. Nf3 (2. f4 exf4 (2... d5 {a ) here}) 3. Nf3) 2... Nc6 ; 3. d4 {
3. Bc4 Bc5 4. 0-0 Nf6 5. d4 O-O 1-0

[Event "From a position"]
[SetUp "1"]
[FEN "4k3/1P1p4/8/4P3/8/8/8/4K3 b - - 3 40"]

40... d5 41. exd6 Kd7 42. b8=N+ 1/2-1/2

[Event "Only a position"]
[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"]

*
"""


def pool(name, text=None):
    if text is not None:
        Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    found = read_pool([name], GAME, 2, {}, pytest.fail)
    return {found[at].name: found[at].deal["fen"] for at in range(found.count)}


def by_python_chess(text):
    stream = io.StringIO(text)
    return [game.end().board().fen() for game in iter(lambda: chess.pgn.read_game(stream), None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pgn_gives_the_end_of_each_main_line(encoding):
    found = pool("book.PGN", ANNOTATED.replace("\n", "\r\n").encode(encoding))
    assert found == dict(
        zip(["book:2", "book:9", "book:15"], by_python_chess(ANNOTATED), strict=True)
    )


def test_the_sample_book():
    text = sample_deals(GAME)["openings"].read_text("utf-8").replace("\n", "\n\n")
    assert list(pool("openings").values()) == by_python_chess(text)
    assert len(pool("samples")) == 40


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3\n1. d4 d5\n",
        "1. e4 {a} 1... e5 2. Nf3\n1.d4 1. ... d5",
        '[Event "a"]\n1. e2-e4 e7e5 2. Ng1-f3 +/-\n[Event "b"]\n1. d4 d5 =',
        "e4 e5 Nf3 *\nd4 d5 ½-½",
    ],
)
def test_results_and_tags_may_be_missing(text):
    assert list(pool("a.pgn", text).values()) == by_python_chess("1. e4 e5 2. Nf3 *\n\n1. d4 d5 *")


@pytest.mark.parametrize(
    ("line", "counters"),
    [
        ("e3", "0 1"),
        ("- 4 9", "4 9"),
        ("- 4 9; a remark", "4 9"),
        ('- bm e5; id "1. e4; 7 7";', "0 1"),
        ("- hmvc 4; fmvn 9;", "4 9"),
        ("- ce 20;", "0 1"),
    ],
)
def test_epd_lines(line, counters):
    assert pool("a.epd", f"# mine\n\n{AFTER_E4} {line}\n") == {"a": f"{AFTER_E4} - {counters}"}


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        (
            "a.pgn",
            "1. e4 *\n\n1. e4 e5\n2. Ke3 *",
            "line 4: .*'Ke3' is not legal for White, at move 2",
        ),
        ("a.pgn", "1. d4 d5 2. Nf3 Nf6 3. Nd2", "'Nd2' is ambiguous"),
        ("a.pgn", "1. e4\n{ e5 *", "line 2: .*{ is never closed"),
        ("a.pgn", '1. e4 (1. d4 *\n[Event "b"]\n1. c4 ) *', r"line 1: .*\( is never closed"),
        ("a.pgn", '[Event "a"]\n[Variant "Chess960"]\n1. e4 *', "line 2: .*'Chess960' is not supp"),
        ("a.pgn", "1. e4 *\n1. f3 e5 2. g4 Qh4# 0-1", "line 2: .*already over, by checkmate"),
        ("a.epd", f"{AFTER_E4} -\n{AFTER_E4}", "line 2: .*not a FEN"),
        ("a.pgn", "{nothing}", "holds no chess deal"),
    ],
)
def test_a_fault_names_its_line(name, text, error):
    with pytest.raises(InputError, match=error):
        pool(name, text)
