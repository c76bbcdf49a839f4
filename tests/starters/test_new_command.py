import os
import re
from pathlib import Path

import pytest
from authoring import FIVES, arguments_of, write
from support import run, run_json

from referee.bots.starters import STARTERS, TEMPLATES, parse_language, starter_text
from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games.catalog import BUILT_IN_GAMES


@pytest.mark.parametrize(
    ("game", "folder"), [("dominoes", "heavy"), (FIVES, "my bots/Zoë's")], ids=["sample", "plug-in"]
)
def test_the_commands_that_it_prints_work(game, folder):
    said = run("new", "py", folder, "--game", game).stdout
    check, play, match = (arguments_of(line) for line in said.splitlines() if "referee " in line)
    assert "passed" in run(*check, "--only", "answers").stdout
    assert run_json(*play)["result"]["reason"] != "forfeit"
    assert not any(run_json(*match, "--games", 4)["forfeits"].values())


def test_the_comment_shows_a_turn_of_the_game():
    comment = starter_text("go", find_game(FIVES)).partition("\npackage main")[0]
    assert all(line.startswith("//") for line in comment.splitlines())
    for part in ("game=fives", "hand_size=3", "> pile ", "hand, pile, points", 'game.View["hand"]'):
        assert part in comment


def test_no_template_names_a_game():
    texts = [path.read_text().lower() for path in TEMPLATES.glob("*.*")]
    assert len(texts) == 7
    names = {*BUILT_IN_GAMES} - {"go"}  # which is also a word of the wire
    assert not [name for name in names for text in texts if name in text]


def test_languages_as_people_name_them():
    typed = ("Python3", "JS", "node.js", "C", "C++", ".rs", "Java", "golang")
    meant = ["python", "javascript", "javascript", "c", "cpp", "rust", "java", "go"]
    assert [parse_language(word) for word in typed] == meant
    with pytest.raises(InputError, match="did you mean 'python'"):
        parse_language("pyhton")


@pytest.mark.parametrize("existing", ["mine/bot.py", "mine/player.c", "mine"])
def test_it_overwrites_nothing(existing):
    write(existing, "precious")
    assert "mine" in run("new", "python", "mine", "--game", "dominoes", expect=2).stderr
    assert [(str(p), p.read_text()) for p in Path().rglob("*") if p.is_file()] == [
        (existing, "precious")
    ]


def test_a_new_repository_counts_as_empty():
    write(".git/HEAD")
    assert run_json("new", "c", ".", "--game", "dominoes")["file"] == "bot.c"


def test_bad_input_leaves_no_folder():
    run("new", "cobol", "mine", "--game", "dominoes", expect=2)
    run("new", "c", "mine", "--game", "shogi", expect=2)
    assert not os.listdir()


def test_a_missing_compiler_is_a_warning():
    said = run("new", "rust", "mine", "--game", "dominoes", env=os.environ | {"PATH": "nothing"})
    assert "warning: rustc is not installed" in said.stderr
    assert Path("mine/bot.rs").is_file()


def test_the_comment_lists_the_keys_of_every_seat():
    """Seat 0 has a role of its own, and the others get a key only late in the game."""
    code = Path(FIVES).read_text() + (
        "\nFivesState.view = lambda self, seat: 'prey 1' if seat == 0"
        " else 'hunter 1' + '\\nlast 1' * (not self.deck and seat == 1)\n"
    )
    write("roles.py", code)
    game = find_game("roles.py")
    for language in STARTERS:
        words = re.sub(r"\n(#|//)", "", starter_text(language, game))
        assert "Seat 0 gets prey. Seat 1 gets hunter, last. Seats 2 and 3 get hunter." in words
