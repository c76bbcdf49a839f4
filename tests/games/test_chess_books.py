import gzip
import io
import zipfile
from pathlib import Path

import chess.pgn
import pytest

from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games import ImpossibleDeal
from referee.games.catalog import sample_deals
from referee.runs.deals import packed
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


def deals(text):
    Path("book.pgn").write_text(text)
    found = read_pool(["book.pgn"], GAME, 2, {}, pytest.fail)
    return [found[at].deal for at in range(found.count)]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_deal_keeps_the_moves_of_the_first_line_that_reaches_it():
    (deal,) = deals("1. Nf3 d5 2. Nc3 *\n1. Nc3 d5 2. Nf3 *\n")
    assert (deal["opening"], "opening_fen" in deal) == ("g1f3 d7d5 b1c3", False)


def test_a_books_positions_count_towards_a_repetition():
    (deal,) = deals("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 *")
    state = GAME.start(deal, 2, {})
    state.play("f6g8")
    assert state.reason == "repetition"


@pytest.mark.parametrize(("opening", "why"), [("e2e5", "not legal"), ("d2d4", "leads to")])
def test_an_opening_must_lead_to_the_position(opening, why):
    with pytest.raises(ImpossibleDeal, match=why):
        GAME.check_deal({"fen": f"{AFTER_E4} -", "opening": opening}, 2, {})


@pytest.mark.parametrize("null", ["--", "1... --", "Z0", "0000", "@@@@"])
def test_a_null_move_passes_the_turn(null):
    assert deals(f"1. e4 +-- {null} 2. e5 *") == [
        {
            "fen": "rnbqkbnr/pppppppp/8/4P3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
            "opening": "e4e5",
            "opening_fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2",
        }
    ]


def test_a_null_move_in_check_is_refused():
    with pytest.raises(InputError, match=r"line 1: .*null move cannot answer a check"):
        deals("1. e4 f6 2. Qh5+ -- *")


@pytest.mark.parametrize("event", [r"Cup [\"open\"] final", 'a "bare" quote', "C:\\"])
def test_tags_as_they_are_published(event):
    text = f'[Event "{event}"]\n[FEN "{AFTER_E4} - 0 1;"]\n\n*\n'
    assert deals(text) == [{"fen": f"{AFTER_E4} - 0 1"}]


def test_a_packed_book_is_the_same_pool_as_the_plain_one():
    extras = {"README.md": "x", "__MACOSX/._book.pgn": "x"}
    Path("books").mkdir()
    assert pool("books/book.pgn.ZIP", zipped({"in/book.pgn": ANNOTATED} | extras)) == (
        plain := pool("book.pgn", ANNOTATED)
    )
    assert pool("book.pgn.gz", gzip.compress(ANNOTATED.encode("utf-16"))) == plain
    assert pool("books") == plain


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("book.bin", b"\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\0\1\0\0\0\0", "a Polyglot book"),
        ("book.zip", zipped({"book.bin": bytes(16)}), "a Polyglot book"),
        ("book.7z", b"7z\xbc\xaf\x27\x1c\0\4", "unpack it first"),
        ("book.zip", zipped({"a.epd": "", "b.epd": ""}), "one file of deals, and has 'a.epd', 'b"),
        ("book.zip", zipped({"a.epd": "x" * 99})[:-30], "cannot unpack"),
        ("book.epd.gz", gzip.compress(b"x" * 99)[:-9], "cannot unpack"),
        ("book.epd.gz", gzip.compress(bytes(5000)), "too large: unpacked"),
        ("book.zip", zipped({"a.epd": bytes(5000)}), "too large: unpacked"),
    ],
    ids=range(8),
)
def test_a_book_that_cannot_be_read_is_named(name, content, why, monkeypatch):
    monkeypatch.setattr(packed, "LARGEST_FILE", 4000)
    with pytest.raises(InputError, match=why):
        pool(name, content)
