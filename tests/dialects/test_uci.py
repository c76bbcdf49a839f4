from pathlib import Path

import pytest
from authoring import write
from fake_engines import Talk, fake, forfeit_in, played

import referee
from referee.engine.limits import Limits
from referee.errors import InputError, ParameterRefused

OPTIONS = """
option name Hash type spin default 16 min 1 max 64
Option  Name\tNNUE file Type string Default a max b.nnue
option name Book File type string default
option name Style type combo default Normal var Normal var Very Risky
option name Clear Hash type button
option name UCI_Chess960 type check default false
option name Own Book type check default true
option broken
uciok
"""


def engine():
    return Talk("uci", lambda line: {"uci": OPTIONS, "isready": "readyok\n"}.get(line, ""))


def test_options_go_as_the_engine_spells_them_and_are_put_back_for_the_next_game():
    talk = engine()
    first = {"hash": "32", "nnue_FILE": "My Net", "Book File": "b", "style": "very risky"}
    assert talk.start(first | {"OwnBook": "False", "clear hash": "", "go": "nodes 5"}) == [
        "uci",
        "setoption name Hash value 32",
        "setoption name NNUE file value My Net",
        "setoption name Book File value b",
        "setoption name Style value Very Risky",
        "setoption name Own Book value false",
        "setoption name Clear Hash",
        "ucinewgame",
        "isready",
    ]
    assert talk.turn() == ["position startpos", "go nodes 5"]
    assert talk.start({"Hash": "32"}) == [
        "setoption name NNUE file value a max b.nnue",
        "setoption name Book File value <empty>",
        "setoption name Style value Normal",
        "setoption name Own Book value true",
        "ucinewgame",
        "isready",
    ]
    assert "wtime" in talk.turn()[1]


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("Hsah", "1", "did you mean 'Hash'"),
        ("Hash", "65", "a whole number from 1 to 64, not '65'"),
        ("Hash", "1.5", "a whole number"),
        ("Style", "Calm", "Normal or Very Risky"),
        ("Own Book", "maybe", "true or false"),
        ("uci_chess960", "on", "Chess960 is not supported"),
    ],
)
def test_an_option_that_the_engine_would_ignore_is_refused(key, value, message):
    with pytest.raises(ParameterRefused, match=message):
        engine().start({key: value})


@pytest.mark.parametrize(
    ("white", "black", "words"),
    [
        (Limits(1000, 0), Limits(), "movetime 940"),
        (Limits(1, 0), Limits(), "movetime 1"),
        (Limits(0, 60_000), Limits(0, 20), "wtime 59900 btime 10"),
        (Limits(0, 60_000, period_moves=40), Limits(0, 20), "wtime 59900 btime 10 movestogo 40"),
        (Limits(0, 1000, increment_ms=10), Limits(), "wtime 940 btime 2900 winc 10 binc 940"),
    ],
)
def test_clocks_are_given_less_a_margin(white, black, words):
    talk = engine()
    talk.start(limits=(white, black))
    assert talk.turn()[1] == f"go {words}"


def test_a_book_position_is_sent_with_the_moves_since_and_the_clock_runs_down():
    talk, fen = engine(), "4k3/8/8/8/8/8/4P3/4K3 b - - 3 9"
    talk.start(limits=[Limits(0, 5000)] * 2, deal={"fen": fen})
    talk.position.play("e8d8")
    talk.clock.spend(1_000_000)
    assert talk.turn() == [f"position fen {fen} moves e8d8", "go wtime 3900 btime 4900"]


@pytest.mark.parametrize(
    ("lines", "stats"),
    [
        (["info depth 3 seldepth 9 score cp -7 nodes 50 pv e2e4"], (3, 50, -7)),
        (
            ["info depth 7 score cp 30", "info depth 8 score mate 9 lowerbound nodes 20"],
            (7, 20, 30),
        ),
        (["info depth 3 score cp -7 upperbound"], ()),
        (
            ["info depth 4", "info score cp 1", "info nodes 9", "info depth 5 currmove a2a3"],
            (4, 9, 1),
        ),
        (["INFO DEPTH 2 MULTIPV 1 SCORE CP +5 NODES 8", "info multipv 12 score cp 0"], (2, 8, 5)),
        (["info depth 1 nodes 2 score cp 3", "info string depth 9 nodes 9 score cp 9"], (1, 2, 3)),
        (["info depth 1 score cp 3", "info depth 6 nodes 7 score mate -2"], (6, 7, -10_000, -2)),
        ([f"info depth nan nodes {10**19} score cp 1e400"], ()),
    ],
)
def test_the_last_search_figures_become_stats(lines, stats):
    talk = engine()
    talk.start()
    answer = talk.hear("\n".join([*lines, "bestmove e2e4 ponder e7e5"]))
    assert answer.move == "e2e4"
    assert (answer.stats or {}) == dict(
        zip(("depth", "nodes", "score", "mate"), stats, strict=False)
    )
    assert talk.hear("bestmove d2d4").stats is None


def test_an_engine_with_every_harmless_oddity_plays_its_game():
    odd = r"""
os.write(1, b"\xef\xbb\xbfFake 1.0 \xa9 Nobody\n\nreadyok\n")
def say(text):
    if text.startswith("bestmove"):
        sys.stdout.write("info depth 1 currmove a2a3 currmovenumber 1\n" * 30_000)
    for letter in f"Unknown command\n  {text.upper()} \n".replace("\n", "\r\n"):
        os.write(1, letter.encode())
        time.sleep(0.0002)
"""
    log, heard = played("chess", [fake("uci", before=odd), fake("uci", "other")], move_time="20s")
    assert (log.result.reason, log.result.ranks) == ("checkmate", [2, 1])
    assert (heard[0], heard[-1]) == ("uci", "quit")


@pytest.mark.parametrize(
    ("habit", "kind", "detail"),
    [
        ("if word == 'go': move = '(none)'", "illegal", "gave no move"),
        ("if word == 'go': move = 'e2e5'", "illegal", "'e2e5' is not legal"),
        (
            "if word == 'go': move += '\\nbestmove ' + move",
            "protocol",
            "a second move for one `go`",
        ),
        (
            "if word == 'isready': say('bestmove e2e4')",
            "protocol",
            "answer `isready` with `readyok`",
        ),
        ("if word == 'go': continue", "timeout", "print `bestmove`"),
        ("if word == 'isready': sys.exit(3)", "crash", "when `readyok` was expected"),
    ],
)
def test_any_other_oddity_is_its_forfeit(habit, kind, detail):
    bots = [fake("uci", habit=habit), fake("uci", "other")]
    found = forfeit_in(played("chess", bots, move_time="300ms", bank="0")[0])
    assert found[0] == kind
    assert detail in found[1]


def test_endless_info_ends_even_with_no_clock():
    endless = fake("uci", habit="while word == 'go': say('info string ' + 'x' * 9000)")
    kind, detail = forfeit_in(played("chess", [endless, "random"], clock=False)[0])
    assert (kind, "16 MiB" in detail) == ("flood", True)


@pytest.mark.parametrize(
    ("game", "params", "message"),
    [
        ("chess", {"Skil Level": 1}, "fake: unknown UCI option 'Skil Level'; did you mean"),
        ("chess", {"go": "infinite"}, "would never end"),
        ("dominoes", {}, "speaks uci plays only the built-in game chess"),
    ],
)
def test_a_match_is_refused_before_play(game, params, message):
    with pytest.raises(InputError, match=message):
        referee.match(game, [fake("uci"), "random"], params={"fake": params}, out="run")
    assert not Path("run").exists()


def test_a_process_plays_several_games():
    counted = fake("uci", before=f"open('{Path.cwd()}/starts', 'a').write('x')")
    result = referee.match("chess", [counted, fake("uci", "other")], games=6, jobs=1, out="run")
    assert result.games == 6
    assert Path("starts").read_text() == "xxx"  # one to try it, and one for each seat


def test_a_contest_leaves_out_an_entry_in_another_games_dialect():
    entries = f"[random, heavy, '{fake('uci')}']"
    write(
        "cup.yaml", f"game: dominoes\nbots: {entries}\nstages: [{{format: round-robin, games: 2}}]"
    )
    referee.tournament("cup.yaml", out="cup", sandbox=False)
    assert "plays only the built-in game chess" in " ".join(
        Path("cup/run.yaml").read_text().split()
    )


def test_a_tuning_that_could_leave_an_options_range_is_refused():
    with pytest.raises(InputError, match="from 0 to 20, not '25'"):
        referee.tune("chess", fake("uci"), {"Skill Level": (5, 0, 25)}, games=4, out="run")


def test_a_books_moves_are_sent_before_the_games():
    talk, fen = engine(), "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    talk.start(deal={"fen": fen, "opening": "e2e4 e7e5"})
    talk.position.play("g1f3")
    assert talk.turn()[0] == "position startpos moves e2e4 e7e5 g1f3"


def declaring(option):
    return fake("uci", habit=f"if word == 'uci': say('option name {option} min 1 max 9999')")


@pytest.mark.parametrize(
    ("option", "params", "advice"),
    [
        ("Threads type spin default 1", {"threads": 2}, "add --cores 2"),
        ("Threads type spin default 4", {}, "Threads=4.* add --cores 4"),
        ("Hash type spin default 16", {"Hash": 1024}, "add --memory 1536MB"),
    ],
)
def test_an_engine_that_its_limits_cannot_hold_is_refused(option, params, advice):
    with pytest.raises(InputError, match=advice):
        referee.match("chess", [declaring(option), "random"], params={"fake": params}, out="run")
    assert not Path("run").exists()


def test_an_engine_that_fits_its_limits_once_it_is_set_plays():
    bots = [declaring("Threads type spin default 4"), fake("uci", "other")]
    assert played("chess", bots, {"fake": {"Threads": 1}})[0].result.reason == "checkmate"


def test_an_engine_that_runs_out_of_memory_as_it_starts_is_refused():
    greedy = fake("uci", habit="if word == 'isready': table = b'x' * (80 << 20); time.sleep(60)")
    with pytest.raises(InputError, match="to start; raise --memory"):
        played("chess", [greedy, "random"], memory="50MB")


@pytest.mark.parametrize("prefix", ["uci:", ""])
def test_an_xboard_engine_is_refused(prefix):
    write("old.py", "while True: print('Error (unknown command):', input(), flush=True)")
    with pytest.raises(InputError, match="XBoard engine"):
        referee.match("chess", [f"{prefix}old.py", "random"], start_time="1s", out="run")


@pytest.mark.parametrize(
    ("step", "then", "detail"),
    [("go", "sys.exit(1)", "when `bestmove` was"), ("isready", "continue", "no `readyok` within")],
)
def test_its_last_words_are_kept_beside_the_log_and_not_in_it(step, then, detail):
    bot = fake("uci", habit=f"if word == '{step}': say('info string no /home/ann/Net'); {then}")
    log, heard = played("chess", [bot, "random"], start_time="1s")
    assert detail in forfeit_in(log)[1]
    assert heard[-1] == "(on stdout) info string no /home/ann/Net"
    assert "/home/ann" not in str(log.to_json())
