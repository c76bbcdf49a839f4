"""Chess books that are too large to check whole, and are read as sets draw from them."""

import gzip
import pickle
from pathlib import Path

import pytest
from authoring import write
from support import run

import referee
from referee.base.textfile import LONGEST_LINE
from referee.engine.game_process import find_game
from referee.errors import InputError, RunError
from referee.games.catalog import sample_deals
from referee.games.chess import book
from referee.runs.deals import books, files
from referee.runs.deals.books import BookPool
from referee.runs.deals.pool import DealOrder

GAME = find_game("chess")
OPENINGS = sample_deals(GAME)["openings"].read_text("utf-8")
STALEMATE = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"
BOTS = ["a=sh quits.sh", "b=sh quits.sh"]


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch, own_folder):
    monkeypatch.setattr(files, "LARGE_BOOK", 100)
    monkeypatch.setattr(books, "_CHECKED_AT_EACH_END", 2)
    answers = "start) echo ready reuse;; go) echo move resign;;"
    write("quits.sh", f"while read word rest; do case $word in {answers} esac; done")


def positions(count):
    return [f"4k3/8/8/8/8/8/8/R3K3 w - - 0 {number + 1}" for number in range(count)]


def read(name):
    return files.read_pool([name], GAME, 2, {}, pytest.fail)


def read_whole(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "LARGE_BOOK", 1 << 40)
        return read(name)


def drawn(pool, sets):
    return [pool[DealOrder(pool, "seed").index(number)] for number in range(sets)]


def match(games=None, **flags):
    flags = {"deals": "book.epd", "seed": "books", "out": "out", "jobs": 1, **flags}
    return referee.match("chess", BOTS, games=games, **flags)


def fens_played(folder="out"):
    return [referee.load_log(log).deal["fen"] for log in sorted(Path(folder).rglob("0*.yaml"))]


@pytest.mark.parametrize("block", [1, 37, 1 << 16])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.epd", "# mine\r\n\r\n" + "".join(f'{fen}; id "é\\";\r\n' for fen in positions(30))),
        ("a.pgn", OPENINGS),
        (
            "a.pgn",
            OPENINGS.replace("1. ", '[Event "*"]\n{1. a\n[Site "b"]}\n1. ').replace("*\n", ""),
        ),
        ("a.pgn", "".join(f'[Event "a"]\n[FEN "{fen}"]\n\n' for fen in positions(30))),
    ],
    ids=["epd", "pgn", "no results", "no moves"],
)
def test_it_deals_as_a_book_that_is_read_whole(name, text, block, monkeypatch):
    Path(name).write_bytes(text.encode())
    whole = read_whole(name)
    monkeypatch.setattr(book, "_BLOCK", block)
    monkeypatch.setattr("referee.base.textfile._BLOCK", max(block, 8))
    pool = read(name)
    assert isinstance(pool, BookPool) and not isinstance(whole, BookPool)
    assert pool.count >= 30 and drawn(pool, 90) == drawn(whole, 90)
    Path(f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    assert read(f"{name}.gz") == pool
    Path("kept.jsonl").write_bytes(pool.content())
    assert read("kept.jsonl") == whole


def test_a_position_is_played_once_however_many_lines_reach_it():
    write("a.pgn", "1. Nf3 d5 2. Nc3 *\n1. Nc3 d5 2. Nf3 *\n1. e4 *\n1. d4 *\n" * 9)
    fens = [named.deal["fen"] for named in drawn(read("a.pgn"), 9)]
    assert len(set(fens[:3])) == 3 and fens == fens[:3] * 3


def test_a_worker_is_sent_only_its_own_deals():
    order = DealOrder(read(write("a.epd", "\n".join(positions(5000)))), "seed", 7)
    sent = pickle.dumps(order.cut_to(range(3, 6)))
    arrived = pickle.loads(sent)
    assert len(sent) < 1000
    assert arrived.pool[arrived.index(4)] == order.pool[order.index(4)]


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("a.epd", "no position\n" * 20, "a.epd, line 1: .*not a FEN"),
        ("a.epd", "\n".join(positions(20))[:-20], "a.epd, line 20: .*not a FEN"),
        ("a.epd", "# nothing\n" * 20, "holds no chess deal"),
        ("a.pgn", "1. e4 *\n" * 20 + "1. d4 {\n" + "1. e4 *\n" * 20, "line 21: .*{ is never"),
        ("a.pgn", "1. e4 *\n1. d4\n" + "{a}\n" * (LONGEST_LINE // 3), "line 2: .*under 1 MB"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_refused_at_once(name, text, error):
    with pytest.raises(InputError, match=error):
        read(write(name, text))


def test_a_fault_in_a_drawn_game_names_its_line():
    write("a.pgn", "1. e4 *\n" * 9 + '[Event "a"]\n\n1. e4\nKe2 *\n' + "1. e4 *\n" * 9)
    with pytest.raises(RunError, match=r"a\.pgn, line 13: .*'Ke2' is not legal for Black"):
        drawn(read("a.pgn"), 2)


def test_a_match_refuses_a_bad_position_among_its_first_before_play():
    write("book.epd", "\n".join([*positions(3), STALEMATE, *positions(6)]))
    with pytest.raises(InputError, match=r"book\.epd, line 4: .*already over, by stalemate"):
        match(20)
    assert not Path("out").exists()


def test_a_later_bad_position_stops_the_run_and_a_resume_passes_over_it(monkeypatch):
    monkeypatch.setattr(books, "_MOST_CHECKED_AHEAD", 0)
    write("book.epd", "\n".join([*positions(3), STALEMATE, *positions(6)]))
    with pytest.raises(RunError, match=r"book\.epd, line 4: .*stalemate\n.*resume the run"):
        match(20)
    done = run("match", "chess", *BOTS, "--games", "20", "--out", "out")
    assert "line 4" in done.stderr and "goes on without it" in done.stderr
    fens = fens_played()[::2]
    assert sorted(fens[:6]) == positions(6) and fens[6:] == fens[:4]
    run("verify", "out")


def test_a_resume_needs_the_same_book_or_none():
    write("book.epd", "\n".join(positions(50)))
    match(12, out="whole")
    match(2)
    match(4)
    write("book.epd", "\n".join(positions(51)))
    with pytest.raises(InputError, match="the deals have changed"):
        match(6)
    Path("book.epd").unlink()
    result = match(12)
    assert fens_played() == fens_played("whole")
    names = {f"book:{fen.split()[-1]}" for fen in fens_played()}
    assert {each["deal"] for each in result.to_json()["by_deal"]} == names
    run("verify", "out")
    assert referee.report("out").exists()


def test_a_run_that_read_its_book_whole_resumes_with_the_same_deals():
    write("book.epd", "\n".join(positions(9) * 2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "LARGE_BOOK", 1 << 40)
        match(2)
        match(12, out="whole")
    match(12)
    assert fens_played() == fens_played("whole")
    assert "book: true" not in Path("out/run.yaml").read_text()


def test_a_league_and_a_contest_draw_from_it():
    write("book.epd", "\n".join(positions(50)))
    bots = [f"{name}=sh quits.sh" for name in "abc"]
    referee.league("chess", bots, games=12, deals="book.epd", out="league", jobs=1)
    referee.league("chess", [], games=24, out="league", jobs=1)
    fens = fens_played("league")
    assert len(fens) >= 24 and len(set(fens)) == len(fens) // 2
    stages = "stages: [{format: round-robin, games: 2}, {format: swiss, rounds: 2, games: 2}]"
    write("cup.yaml", f"game: chess\nbots: {bots}\ndeals: book.epd\n{stages}")
    referee.tournament("cup.yaml", out="cup", jobs=1)
    assert set(fens_played("cup")) <= set(positions(50))
    for folder in ("league", "cup"):
        run("verify", folder)
