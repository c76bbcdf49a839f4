"""Logs and deal files as people and other systems really save them."""

import codecs
import json
import re
from pathlib import Path

import pytest
import yaml
from playing import SAMPLE_LOGS

from referee import load_log
from referee.engine.game_process import find_game
from referee.engine.replay import game_of, judge
from referee.errors import InputError, LogFault
from referee.runs.deals.files import read_deal

TEXT = (SAMPLE_LOGS / "dominoes-out.yaml").read_text("utf-8")
LOG = load_log(SAMPLE_LOGS / "dominoes-out.yaml")
DEAL = yaml.safe_dump(LOG.deal, default_flow_style=None, sort_keys=False)


def saved(content):
    path = Path("file.yaml")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def deal_from(content, game="dominoes", players=2, **options):
    return read_deal(saved(content), find_game(game), players, options)


def judged(content):
    log = load_log(saved(content))
    judge(log, game_of(log, "file.yaml"), "file.yaml")
    return log


def recased(text, case):
    return re.sub(r"\b[a-z_]+:", lambda key: case(key[0]), text)


SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 with a mark": lambda text: text.encode("utf-16"),
    "utf-16-be with a mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "notepad": lambda text: text.replace("\n", "\r\n").rstrip().encode("utf-16"),
    "padded": lambda text: "# mine\n\n" + text.replace("\n", "  \n\n"),
    "document markers": lambda text: f"%YAML 1.1\n---\n{text}...\n",
    "upper-case keys": lambda text: recased(text, str.upper),
    "title-case keys": lambda text: recased(text, str.title),
    "dashes in keys": lambda text: recased(text, lambda key: key.replace("_", "-")),
    "no quotes": lambda text: text.replace('"', ""),
    "quoted numbers": lambda text: re.sub(r"(first|seat|rules): (\d)", r'\1: "\2"', text),
    "block style": lambda text: yaml.safe_dump(yaml.safe_load(text)),
    "json": lambda text: json.dumps(yaml.safe_load(text)),
    "json with tabs": lambda text: json.dumps(yaml.safe_load(text), indent="\t"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_it_reads_like_the_clean_file(form):
    assert judged(SAVED_AS[form](TEXT)).to_json() | {"deal": LOG.deal} == LOG.to_json()
    assert deal_from(SAVED_AS[form](DEAL)) == (LOG.deal, {}, None)
    assert deal_from(SAVED_AS[form](TEXT)) == (LOG.deal, {}, LOG.seed)


def test_bots_named_no_and_007_keep_their_names_without_quotes():
    assert judged(TEXT.replace('"', "")).names == ["no", "007"]


@pytest.mark.parametrize("load", [judged, deal_from])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_byte_order_mark_is_refused_with_the_fix(load, encoding):
    with pytest.raises(InputError, match=r"^file\.yaml.*save it as UTF-8"):
        load(TEXT.encode(encoding))


def test_windows_1252():
    text = TEXT.replace(LOG.seed, "7").replace('"no"', '"Zoë’s"')
    assert judged(text.encode("cp1252")).names[0] == "Zoë’s"


def test_choices_in_any_case():
    text = (SAMPLE_LOGS / "dendoku-forfeits.yaml").read_text("utf-8")
    for word in ("referee-log/1", "dendoku", "crash", "start", "illegal", "finished"):
        text = text.replace(f'"{word}"', word.upper())
    turn = judged(text.replace("false", "No").replace("@e", " E")).turns[0]
    assert (turn.forfeit, turn.at) == ("crash", "start")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rules: 1", "game: dominoes", "line 3: 'game' is given twice; see line 2"),
        ("rules: 1", "Game: dominoes", "line 3: 'game' is given twice; see line 2"),
        ("{seat: 0,", "{seat: 0, seat: 0,", "line 1[23]: 'seat' is given twice"),
        ("result:", "reslut:", r"line \d+: unknown key 'reslut'; did you mean 'result'\?"),
        ("seed:", "sede:", r"line 5: unknown key 'sede'; did you mean 'seed'\?"),
        ("rules: 1", "seeds: 1", r"line 3: unknown key 'seeds'; did you mean 'seed'\?"),
        ("move:", "mvoe:", r"line 12: unknown key 'mvoe'; did you mean 'move'\?"),
        ("log/1", "log/2", "line 1: .*'referee-log/2'.* needs a newer referee"),
        ('log/1"', 'log/2"\nturnz: 1', "line 1: .*newer referee"),
        ("referee-log/1", "referee-run/1", "line 1: this is not a log"),
        ("format:", "#", "is not a log"),
        ("{seat: 0,", "{seat: first,", "'seat' should be a whole number, but found 'first'"),
        ("ms: 0", "ms: -1", "line 12: 'ms' should be 0 or more"),
        ("move:", "forfeit: crash, move:", "line 12: a turn has either a `move` or a `forfeit`"),
        ("rules: 1", "\trules: 1", "line 3: .*not tabs"),
        ("game: ", "game:\N{NBSP}", "line 2: .*no-break space"),
        ("format:", "```yaml\nformat:", "line 1: .*remove the ``` lines"),
        (
            "rules: 1",
            "rules: !!python/object/apply:os.mkdir [ran]",
            "line 3: the tag .* not allowed",
        ),
    ],
)
def test_an_edited_log_names_the_first_thing_wrong(old, new, message):
    with pytest.raises(InputError, match=f"^file.yaml.*{message}"):
        load_log(saved(TEXT.replace(old, new, 1)))
    assert not Path("ran").exists()


def test_keys_of_another_program_are_noted_with_their_first_line():
    log = judged(TEXT.replace("rules: 1", "name: Cup").replace("{seat: 1,", "{depth: 3, seat: 1,"))
    first = next(n for n, line in enumerate(TEXT.splitlines(), 1) if "{seat: 1," in line)
    assert log.unknown_keys == {"name": 3, "depth": first}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("opening:", "openning:", "line 5: .*unknown key 'openning'; did you mean 'opening'"),
        ("opening:", "colour: red\nopening:", "line 5: .*unknown key 'colour'; choose from first"),
        ("opening:", "first: 0\nopening:", "line 5: 'first' is given twice; see line 1"),
        ("opening:", "First: 0\nopening:", "line 5: .*first is given twice"),
        ("opening:", "#", ": impossible dominoes deal: opening is missing"),
        ("first: ", "first: 7", "line 1: .*a seat from 0 to 1"),
        ("boneyard: [", "boneyard: [0-0, ", "line 6: .*a list of 14 tiles"),
    ],
)
def test_an_edited_deal_names_the_first_thing_wrong(old, new, message):
    with pytest.raises(InputError, match=f"^file.yaml.*{message}"):
        deal_from(DEAL.replace(old, new, 1))


def test_a_log_gives_its_options_unless_they_are_overridden():
    text = (SAMPLE_LOGS / "dendoku-forfeits.yaml").read_text("utf-8")
    _, options, seed = deal_from(text, "dendoku", 5, PENALTY="9")
    assert options == {
        "rack_size": 3,
        "penalty": 9,
        "diagonals": False,
        "line_score": 10,
        "team_size": 1,
    }
    assert seed == "010"
    with pytest.raises(InputError, match="is a game of 'dendoku', not of dominoes"):
        deal_from(text)


@pytest.mark.parametrize("style", ["ours", "block"])
def test_a_log_cut_off_at_any_length_gives_a_message(style):
    short = re.sub(r", (hash|ms|note): [^,}]*", "", TEXT)
    text = short if style == "ours" else yaml.safe_dump(yaml.safe_load(short), sort_keys=False)
    data = text.rstrip().encode()
    judged(data)
    for length in range(len(data)):
        with pytest.raises((InputError, LogFault), match=r"^file\.yaml"):
            judged(data[:length])


@pytest.mark.parametrize("end", ["result:", "ms: ", "scores", "opening"])
def test_the_message_says_that_it_is_cut_off(end):
    with pytest.raises(InputError, match="cut off"):
        load_log(saved(TEXT[: TEXT.rindex(end)]))


def test_a_deal_cut_off_at_any_length_gives_a_message():
    for length in range(len(DEAL.rstrip())):
        with pytest.raises(InputError, match=r"^file\.yaml"):
            deal_from(DEAL[:length])


def laughs():
    levels = [f"k{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["k0: &a0 ha", *levels])


@pytest.mark.parametrize("load", [judged, deal_from])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: TEXT + "#" * (16 << 20), "too large"),
        (lambda: "deal: " + "[" * 100_000, "nested 32 deep"),
        (laughs, "over 300,000 values"),
        (lambda: f"a: &a {'x' * 99_999}\nb: [{'*a, ' * 200}]", "aliases expand past 16 MB"),
        (lambda: "deal: &a [*a]", "refers to nothing"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not YAML"),
        (lambda: "", "is empty"),
        (lambda: TEXT + "---\n" + TEXT, "a second document"),
    ],
)
def test_what_is_past_the_limits_is_refused(load, make, message):
    with pytest.raises(InputError, match=f"^file.yaml.*{message}"):
        load(make())
