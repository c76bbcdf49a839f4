"""Every starter is built and played, as `referee new` writes it."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from authoring import built, need_language
from support import need, need_sandbox

import referee
from referee.bots.starters import STARTERS, create_starter
from referee.checks.bot.examiner import Examiner
from referee.engine.game_process import find_game
from referee.engine.limits import Limits

WIDE = Path(__file__).with_name("wide_game.py")

# For each language, the note in `choose`, and one that reports what was parsed.
NOTES = {
    "python": (
        'f"one of {len(game.legal)}, at random"',
        """f"{len(game.legal)} {len(game.view['row'])} {len(game.view['nothing'])} "
        f"{game.options['motto']} {game.seat} {len(game.events)} {game.bank_ms} "
        f"{len(game.lines['unit'])} {game.lines['unit'][1][1]}" """,
    ),
    "javascript": (
        "`one of ${game.legal.length}, at random`",
        """[game.legal.length, game.view.row.length, game.view.nothing.length,
        game.options.motto, game.seat, game.events.length, game.bankMs,
        game.lines.unit.length, game.lines.unit[1][1]].join(" ")""",
    ),
    "c": (
        r'"note one of %d, at random\n", game->legal.count',
        r""""note %d %d %d %s %d %d %ld %d %s\n", game->legal.count, view(game, "row").count,
        view(game, "nothing").count, option(game, "motto"), game->seat, game->events.count,
        game->bank_ms, lines(game, "unit").count, lines(game, "unit").lines[1].words[1]""",
    ),
    "cpp": (
        '"one of " + std::to_string(game.legal.size()) + ", at random"',
        """(std::ostringstream() << game.legal.size() << ' ' << game.view["row"].size() << ' '
        << game.view.at("nothing").size() << ' ' << game.options["motto"] << ' ' << game.seat
        << ' ' << game.events.size() << ' ' << game.bank_ms << ' ' << game.lines["unit"].size()
        << ' ' << game.lines["unit"][1][1]).str()""",
    ),
    "rust": (
        '"one of {}, at random", game.legal.len()',
        """"{} {} {} {} {} {} {} {} {}", game.legal.len(), game.view["row"].len(),
        game.view["nothing"].len(), game.options["motto"], game.seat, game.events.len(),
        game.bank_ms, game.lines["unit"].len(), game.lines["unit"][1][1]""",
    ),
    "java": (
        '"one of " + game.legal.size() + ", at random"',
        """game.legal.size() + " " + game.view.get("row").size() + " "
        + game.view.get("nothing").size() + " " + game.options.get("motto") + " " + game.seat
        + " " + game.events.size() + " " + game.bankMs + " "
        + game.lines.get("unit").size() + " " + game.lines.get("unit").get(1).get(1)""",
    ),
    "go": (
        '"one of %d, at random", len(game.Legal)',
        """"%d %d %d %s %d %d %d %d %s", len(game.Legal), len(game.View["row"]),
        len(game.View["nothing"]), game.Options["motto"], game.Seat, len(game.Events),
        game.BankMs, len(game.Lines["unit"]), game.Lines["unit"][1][1]""",
    ),
}

# Each prints nothing for a file that it has no complaint about.
STRICT = {
    "c": "gcc -std=c11 -Wall -Wextra -Wpedantic -Wconversion -fsyntax-only",
    "cpp": "g++ -std=c++17 -Wall -Wextra -Wpedantic -Wshadow -fsyntax-only",
    "rust": "rustc --edition=2021 --emit=metadata",
    "java": "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -Xlint:all",
    "go": "gofmt -l",
}


@pytest.fixture(params=STARTERS)
def language(request):
    need_language(request.param)
    return request.param


@cache
def dominoes_examiner():
    return Examiner(find_game("dominoes"), {}, Limits(), patience_ms=0)


def test_a_starter_passes_every_step_of_the_check_at_dominoes(language):
    create_starter(language, Path("my bot"), find_game("dominoes"))
    steps = list(dominoes_examiner().examine(built("my bot")))
    assert [step for step in steps if step.status != "pass"] == []


def test_a_starter_reads_a_parameter(language):
    create_starter(language, Path("my bot"), find_game("dominoes"))
    params = {"a": {"first": 0.5, "firstly": 0}, "b": {"firstly": 1}}
    log = referee.play("dominoes", ["a=my bot", "b=my bot"], params=params, increment="1s")
    assert {(turn.seat, bool(turn.move), bool(turn.note)) for turn in log.turns} == {
        (0, True, False),
        (1, True, True),
    }


def test_a_starter_plays_dendoku_in_the_sandbox(language):
    need_sandbox()
    create_starter(language, Path("mine"), find_game("dendoku"))
    result = referee.match("dendoku", ["mine", "random"], games=4, jobs=1, sandbox=True, out="out")
    assert result.to_json()["forfeits"] == {"mine": 0, "random": 0}
    logs = [path.read_text() for path in Path("out/games").rglob("*.yaml")]
    assert len(logs) == 4
    assert all("at random" in log for log in logs)


def test_a_starter_parses_a_plug_in_game_with_the_longest_lines(language):
    file = create_starter(language, Path("mine"), find_game(WIDE))
    usual, report = NOTES[language]
    assert usual in file.read_text()
    file.write_text(file.read_text().replace(usual, report))
    log = referee.play(WIDE, ["random", "mine"])
    notes = [turn.note for turn in log.turns if turn.seat == 1]
    assert notes == [f"9361 32766 0 a=é 1 {events} 2000 3 c" for events in (1, 3)]


@pytest.mark.parametrize("language", STRICT, indirect=True)
def test_a_starter_has_no_warnings(language):
    file = create_starter(language, Path("mine"), find_game(WIDE))
    words = STRICT[language].split()
    need(shutil.which(words[0]), words[0])
    done = subprocess.run([*words, file], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_the_wide_game_reaches_the_limit():
    game = find_game(WIDE)
    assert len("legal " + game.start({}, 2, {}).legal_line()) == 64 * 1024
