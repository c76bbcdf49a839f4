"""Each way a bot can go wrong: the kind of forfeit, the message, and that nothing is left."""

import pytest
from support import bot, leftovers, need_sandbox, run, sandbox_bot

import referee
from referee.engine.replay import game_of, judge

SHORT = {"move_time": "300ms", "bank": "0"}
NO_CLOCK = {"clock": False}

FORFEITS = [
    (["never_reads"], SHORT, "timeout", "never read its input"),
    (["drips"], SHORT, "timeout", "no move within 300 ms"),
    (["never_flushes"], SHORT, "timeout", "flush"),
    (["bare_move"], SHORT, "timeout", "without the word `move`"),
    (["no_newline"], SHORT, "timeout", "no newline"),
    (["stops_itself"], SHORT, "timeout", "no move within"),
    (["thinks", 600], SHORT, "timeout", "still computing"),
    (["starves_itself"], SHORT, "timeout", "still computing"),
    (["sleeps", 0.2], {"move_time": "10ms", "bank": "500ms"}, "timeout", "left in the bank"),
    (["endless_line"], NO_CLOCK, "flood", "64 KiB"),
    (["endless_chatter"], NO_CLOCK, "flood", "1 MiB"),
    (["endless_ready"], NO_CLOCK, "flood", "1 MiB"),
    (["moves_twice", 0], {}, "protocol", "a second move for one `go`"),
    (["moves_twice", 0.03], {}, "protocol", "a second move for one `go`"),
    (["moves_early"], {}, "protocol", "before `ready`"),
    (["illegal", "banana"], {}, "illegal", "'banana' is not legal: a move is a number"),
    (["illegal", ""], {}, "illegal", "'' is not legal"),
    (["exits"], NO_CLOCK, "crash", "exited with status 1"),
    (["exits_at_once"], NO_CLOCK, "crash", "status 3 when `ready` was expected"),
    (["exits_after_moving"], NO_CLOCK, "crash", "exited with status 0"),
    (["segfaults"], NO_CLOCK, "crash", "signal 11 (SIGSEGV)"),
    (["closes_pipe", 0], NO_CLOCK, "crash", "closed its stdin"),
    (["closes_pipe", 1], NO_CLOCK, "crash", "closed its stdout"),
    (["exits_leaving_child"], NO_CLOCK, "crash", "exited with status 4"),
    (["eats_memory"], {"memory": "100MB", **NO_CLOCK}, "memory", "100 MB"),
    (["eats_memory_in_a_thread"], {"memory": "100MB", **NO_CLOCK}, "memory", "100 MB"),
    (["children_eat_memory"], {"memory": "200MB", **NO_CLOCK}, "memory", "200 MB"),
]
HARMLESS = [
    (["moves_its_pipes"], {}),
    (["shouts_on_stderr"], {}),
    (["chatters"], {}),
    (["untidy"], {}),
    (["dribbles"], {}),
    (["closes_stderr"], {}),
    (["slow_start", 1], SHORT),
    (["shares_memory"], {"memory": "200MB"}),
    (["starts_a_program"], {"memory": "200MB"}),
    (["opens_dev_files"], {}),
    (["will_not_leave"], {}),
    (["leaves_children"], {}),
]


def named(case):
    return " ".join(map(str, case)) if isinstance(case, list) else ""


def forfeits(log):
    return [turn for turn in log.turns if turn.forfeit]


def play(script, limits, sandbox=False, game="dendoku"):
    if sandbox:
        need_sandbox()
    spec = (sandbox_bot if sandbox else bot)(*script)
    log = referee.play(game, [spec, "random"], seed="faults", sandbox=sandbox, **limits)
    judge(log, game_of(log, "the log"))
    assert not leftovers()
    return log


@pytest.mark.parametrize("sandbox", [False, True], ids=["plain", "sandbox"])
@pytest.mark.parametrize(("script", "limits", "kind", "detail"), FORFEITS, ids=named)
def test_a_fault_forfeits(script, limits, kind, detail, sandbox):
    log = play(script, limits, sandbox)
    (turn,) = forfeits(log)
    assert (turn.seat, turn.forfeit) == (0, kind)
    assert detail in turn.detail
    assert (log.result.ranks, log.result.reason) == ([2, 1], "forfeit")


@pytest.mark.parametrize("sandbox", [False, True], ids=["plain", "sandbox"])
@pytest.mark.parametrize(("script", "limits"), HARMLESS, ids=named)
def test_an_oddity_plays_on(script, limits, sandbox):
    assert forfeits(play(script, limits, sandbox, "dominoes")) == []


@pytest.mark.parametrize(
    ("script", "limits", "kind"),
    [
        (["thinks", 600], SHORT, "timeout"),
        (["exits_leaving_child"], NO_CLOCK, "crash"),
        (["eats_memory"], {"memory": "100MB", **NO_CLOCK}, "memory"),
        (["will_not_leave"], {}, None),
    ],
    ids=named,
)
def test_without_the_linux_only_calls(script, limits, kind, monkeypatch):
    monkeypatch.setenv("REFEREE_PORTABLE", "1")
    flags = {"move_time": "--move-time", "bank": "--bank", "memory": "--memory"}
    words = [word for key in flags if key in limits for word in (flags[key], limits[key])]
    run("play", "dendoku", bot(*script), "random", "--log", "g.yaml", *words)
    assert [turn.forfeit for turn in forfeits(referee.load_log("g.yaml"))] == [kind] * bool(kind)
    assert not leftovers()


def test_bots_that_fail_to_start_come_first_and_share_last_place():
    bots = [bot("never_ready"), "random", bot("exits_at_once"), "random"]
    log = referee.play("dendoku", bots, start_time="1s")
    first, second = forfeits(log)
    assert log.turns[:2] == [first, second]
    assert (first.seat, first.forfeit, first.at) == (0, "timeout", "start")
    assert "no `ready` within 1 s" in first.detail
    assert (second.seat, second.forfeit, second.at) == (2, "crash", "start")
    assert log.result.ranks[0] == log.result.ranks[2] == 3
    assert log.result.reason == "finished"


def test_a_fault_off_turn_waits_for_that_seats_next_turn():
    log = referee.play("dendoku", [bot("exits_after_moving"), "random"], seed="faults")
    assert [turn.forfeit for turn in log.turns if turn.seat == 0] == [None, "crash"]
    assert [turn.seat for turn in log.turns[-3:]] == [0, 1, 0]


def test_a_fault_off_turn_is_dropped_if_that_seat_never_moves_again():
    log = referee.play("dendoku", [bot("exits_after_moving"), bot("sleeps", 0)], seed="faults")
    first = log.turns[0].seat
    bots = [bot("exits_after_moving"), bot("illegal", "x")]
    log = referee.play("dendoku", bots[::-1] if first else bots, seed="faults")
    assert [turn.forfeit for turn in log.turns] == [None, "illegal"]


def test_untidy_text_is_kept_as_text():
    log = referee.play("dominoes", [bot("untidy"), "random"])
    assert {turn.note for turn in log.turns if turn.seat == 0} == {"caf\ufffd \x1b[31m"}


def test_the_end_of_stderr_is_kept_outside_the_logs(tmp_path):
    referee.match("dominoes", [bot("shouts_on_stderr"), "random"], games=2, out="out")
    kept = (tmp_path / "out/stderr/000002.seat1.txt").read_bytes()
    assert len(kept) == 64 * 1024
    assert kept.endswith(b"last words\n")
    assert sorted(file.name for file in (tmp_path / "out/games").iterdir()) == [
        "000001.yaml",
        "000002.yaml",
    ]


def test_the_terminal_shows_the_last_stderr_and_the_log_does_not(tmp_path):
    done = run("play", "dominoes", bot("exits"), "random", "--log", "g.yaml")
    assert "giving up" in done.stderr
    assert "exited with status 1" in done.stdout
    assert "giving up" not in (tmp_path / "g.yaml").read_text()


def test_a_bot_that_never_reads_cannot_block_the_referee(tmp_path):
    """The pipe holds 64 KiB, so this takes a game with a larger turn than that."""
    (tmp_path / "wide.py").write_text(
        "from referee.games.dendoku import Dendoku, DendokuState\n"
        "class Padded(DendokuState):\n"
        "    def view(self, seat):\n"
        "        return super().view(seat) + ('\\npad ' + 'x' * 60_000) * 3\n"
        "class Wide(Dendoku):\n"
        "    def start(self, *given):\n"
        "        return Padded(*given)\n"
    )
    log = referee.play("wide.py", [bot("never_reads"), "random", bot("honest")], **SHORT)
    assert [(turn.seat, turn.forfeit) for turn in forfeits(log)] == [(0, "timeout")]
    assert log.result.reason == "finished"
