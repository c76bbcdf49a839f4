"""Pools of deals, and a stage's own conditions, in runs as they are really made."""

import pickle
import shutil
from collections import Counter
from pathlib import Path

import pytest
from authoring import write, write_folder
from playing import dealt
from support import run, run_json

import referee
from referee.base.yaml_writer import document
from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games import Game, ImpossibleDeal
from referee.output.site.build import build_site
from referee.runs.deals.files import read_pool
from referee.runs.deals.pool import DealOrder
from referee.runs.series import Series

MAPS = {"a.txt": "0..\n...\n..1\n", "b.txt": "0.2\n.#.\n3.1\n", "c.map": "0...\n...1\n"}
DODGERS = ["A=dodger", "B=dodger"]
COUNTER = """
import sys
games = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        games += 1
        print("ready reuse", flush=True)
    elif word == "legal":
        move = rest[0]
    elif word == "go":
        print(f"note {games}\\nmove {move}", flush=True)
"""


def logs_in(folder):
    return [referee.load_log(path) for path in sorted(Path(folder).rglob("0*.yaml"))]


def map_of(log):
    return next(name[0] for name, text in MAPS.items() if text.split() == log.deal["rows"])


def match_on_maps(**settings):
    settings = {"games": 12, "deals": "maps", "out": "out", "clock": False, "jobs": 1, **settings}
    return referee.match("lightcycles", DODGERS, **settings)


def write_tiles(count):
    write_folder("tiles", {f"{n}.yaml": document(dealt("dominoes", n)) for n in range(count)})


def pool_of(*paths, game="lightcycles", warn=pytest.fail):
    pool = read_pool(paths, find_game(game), 2, {}, warn)
    return [pool[index].name for index in range(pool.count)]


@pytest.fixture(autouse=True)
def maps(own_folder):
    write_folder("maps", MAPS)


def test_sets_use_the_maps_equally_and_results_are_by_map():
    result = match_on_maps(seed=1)
    logs = logs_in("out")
    order = [map_of(log) for log in logs]
    assert order[::2] == order[1::2] and sorted(order[:6:2]) == list("abc")
    assert order[:6] == order[6:] and all(log.fixed_deal for log in logs)
    wins = Counter((map_of(g), g.names[r.index(1)]) for g in logs if 2 in (r := g.result.ranks))
    by_deal = result.to_json()["by_deal"]
    assert [(each["deal"], each["games"]) for each in by_deal] == [("a", 4), ("b", 4), ("c", 4)]
    assert wins and wins == Counter(
        {(each["deal"], bot): each["results"][bot]["wins"] for each in by_deal for bot in "AB"}
    )
    page = build_site(Path("out")).page.read_text()
    [kept] = Path("out/deals").iterdir()
    assert "By deal" in page and f'href="deals/{kept.name}"' in page
    assert page.count("<bdi>b</bdi>") == 4
    assert Path("out/site/deals", kept.name).read_bytes() == kept.read_bytes()
    assert pool_of(kept) == ["a", "b", "c"]


def test_the_seed_draws_the_order():
    pool = read_pool(["maps"], find_game("lightcycles"), 2, {}, pytest.fail)
    orders = {tuple(map(DealOrder(pool, str(seed)).index, range(3))) for seed in range(60)}
    assert len(orders) == 6


def test_a_resume_plays_the_kept_pool_and_refuses_another():
    match_on_maps(games=2)
    next(Path("out/deals").iterdir()).write_text("damaged")
    with pytest.raises(InputError, match="not the deals whose hash was recorded"):
        match_on_maps(games=2, deals=())
    match_on_maps(games=2)
    write("maps/a.txt", "01\n")
    with pytest.raises(InputError, match="the deals have changed"):
        match_on_maps()
    shutil.rmtree("maps")
    match_on_maps(games=4)
    match_on_maps(games=6, deals=())
    assert Counter(map(map_of, logs_in("out"))) == {"a": 2, "b": 2, "c": 2}


def test_verify_checks_the_pool_and_who_had_which_deal():
    assert (
        "W-D-L by deal"
        in run(
            "match", "lightcycles", *DODGERS, "--deals", "maps", "--games", "6", "--out", "out"
        ).stdout
    )
    run("verify", "out")
    [kept] = Path("out/deals").iterdir()
    original = kept.read_text()
    kept.write_text(original.replace('"a"', '"z"'))
    done = run("verify", "out", expect=1)
    assert "not the deals whose hash was recorded" in done.stdout + done.stderr
    kept.write_text(original)
    for game in ("1", "3"):
        shutil.copy(f"out/games/00000{game}.yaml", f"{game}.yaml")
    seeds = [referee.load_log(f"{game}.yaml").seed for game in "13"]
    moved = Path("3.yaml").read_text().replace(seeds[1], seeds[0]).replace("set: 2", "set: 1")
    write("out/games/000001.yaml", moved)
    done = run("verify", "out", expect=1)
    assert "000001.yaml: its deal does not follow" in done.stdout + done.stderr


def test_a_bad_map_stops_everything_before_play():
    write("maps/d.txt", "0..\n.1\n...\n")
    with pytest.raises(InputError, match=r"maps/d.txt, line 2: "):
        match_on_maps()
    assert not Path("out").exists()


def test_play_draws_from_a_pool_but_not_beside_a_deal():
    log = run_json("play", "lightcycles", *DODGERS, "--deals", "maps/a.txt")
    assert log["deal"] == {"rows": MAPS["a.txt"].split()}
    with pytest.raises(InputError, match="only one"):
        referee.play("lightcycles", DODGERS, deal="maps/a.txt", deals="maps")


def test_folders_globs_and_names():
    write_folder("maps", {"README.txt": "Hello", ".a.txt.swp": "", "a.txt~": "", "x/a.txt": "1.0"})
    write_folder("maps", {"map10.txt": "01", "map2.txt": "10", "twin.txt": "10"})
    assert pool_of("maps") == ["a.txt", "b", "c", "map2", "map10", "x/a.txt"]
    assert pool_of("maps/[bc].*", "maps/c.map", "open") == ["b", "c", "open"]
    write("Zoe\u0308", "0.1")
    assert pool_of("Zo*") == ["Zo\u00eb"]
    warnings = []
    write("maps/b.png")
    assert len(pool_of("maps", warn=warnings.append)) == 6 and "maps/b.png" in warnings[0]
    with pytest.raises(InputError, match="no deals at 'mpas'; lightcycles comes with open, "):
        pool_of("mpas")


def test_a_run_gives_the_deals_of_its_logs():
    referee.match("dominoes", ["heavy", "random"], games=6, out="old", jobs=1)
    assert pool_of("old", game="dominoes") == ["000001", "000003", "000005"]
    with pytest.raises(InputError, match="is a game of 'dominoes'"):
        pool_of("old")


class Book(Game):
    name, deal_suffixes = "book", (".book",)
    start = None

    def deal(self, dice, players, options):
        return {"line": ""}

    def read_deals(self, text, suffix):
        return [(number, {"line": line}) for number, line in enumerate(text.split(), 1)]

    def check_deal(self, deal, players, options):
        if deal["line"] == "unsound":
            raise ImpossibleDeal("it loses")
        return deal


def test_a_long_book_does_not_travel_with_a_batch():
    write("long.book", "".join(f"opening-{number}\n" for number in range(20_000)))
    pool = read_pool(["long.book"], Book(), 2, {}, pytest.fail)
    assert pool[41] == ("long:42", {"line": "opening-41"})
    series, games = Series(("a", "b"), "seed", deals=DealOrder(pool, "order")), range(101, 121)
    sent = pickle.dumps(series.cut_to(games))
    assert len(sent) < 2000
    arrived = pickle.loads(sent)
    assert [arrived.deal(n, Book()) for n in games] == [series.deal(n, Book()) for n in games]
    write("long.book", "fine\nunsound\n")
    with pytest.raises(InputError, match=r"long.book, line 2: impossible book deal: it loses"):
        read_pool(["long.book"], Book(), 2, {}, pytest.fail)


@pytest.mark.parametrize(
    ("game", "deals", "most"), [("dominoes", "tiles", 3), ("lightcycles", "maps", 9)]
)
def test_a_reused_process_never_meets_a_secret_deal_again(game, deals, most):
    write_tiles(3)
    write("counter.py", COUNTER)
    referee.match(game, ["counter.py"] * 2, games=18, deals=deals, out="out", jobs=1, clock=False)
    assert max(int(turn.note) for log in logs_in("out") for turn in log.turns) == most


def test_an_sprt_between_bots_that_never_vary_ends_without_a_verdict():
    write_tiles(3)
    result = referee.match(
        "dominoes", ["heavy", "doubles"], sprt=(0, 10), deals="tiles", clock=False, jobs=1
    )
    assert (result.sprt_stop, result.sprt.verdict, sum(result.pairs)) == ("repeats", None, 3)
    assert "--deals" in result.verdict.advice[0]


def test_a_match_holds_back_only_the_secret_deals_that_will_come_again():
    write_tiles(3)
    referee.match("dominoes", ["heavy", "random"], games=8, deals="tiles", out="out", jobs=1)
    for game in "78":
        Path(f"out/games/00000{game}.yaml").unlink()
    built = build_site(Path("out"))
    assert (built.replays, built.held_back) == (4, 2) and not Path("out/site/deals").exists()


CONTEST = """
game: {game}
bots: [A=random, B=random, C=random, D=random]
limits: {{clock: false}}
{rest}
"""


def contest(game, rest, **settings):
    write("cup.yaml", CONTEST.format(game=game, rest=rest))
    return referee.tournament("cup.yaml", out="out", jobs=1, **settings)


def test_a_bots_own_limits_must_suit_every_stage():
    stages = "stages: [swiss, {name: final, format: round-robin, limits: {bank: 0}}]"
    write("cup.yaml", CONTEST.format(game="dominoes", rest=stages))
    said = run("tournament", "cup.yaml", "--out", "out", "--move-time", "A=0", expect=2).stderr
    assert "in the stage 'final', for 'A', the move time and the bank leave no time" in said
    assert not Path("out/games").exists()


def test_stages_have_their_own_deals_and_limits():
    stages = """
deals: maps
stages:
- {name: heats, format: swiss, rounds: 3, games: 2}
- {name: final, format: round-robin, table: 4, games: 4, deals: [maps/b.txt],
   limits: {memory: 300MB, bank: 5s}}
"""
    contest("lightcycles", stages, until="heats")
    assert build_site(Path("out")).held_back == 0
    assert len(list(Path("out/site/deals").iterdir())) == 1
    with pytest.raises(InputError, match=r"in the stage 'final', limits: bank_ms was 5000"):
        contest("lightcycles", stages.replace("5s", "6s"))
    result = contest("lightcycles", stages)
    heats, final = logs_in("out/games/1-heats"), logs_in("out/games/2-final")
    assert Counter((name, map_of(log)) for log in heats for name in log.names) == {
        (name, deal): 2 for name in "ABCD" for deal in "abc"
    }
    assert [map_of(log) for log in final] == ["b"] * 4
    assert {(g.limits.memory_mb, g.limits.bank_ms, g.limits.clock) for g in final} == {
        (300, 5000, False)
    }
    assert {log.limits.memory_mb for log in heats} == {1024}
    by_deal = [stage["by_deal"] for stage in result.to_json()["stages"]]
    assert [[each["games"] for each in stage] for stage in by_deal] == [[4, 4, 4], [4]]
    run("verify", "out")
    build_site(Path("out"))
    page = Path("out/site/stages/2-final.html").read_text()
    assert "By deal" in page and "300 MB" in page
    shutil.rmtree("out/deals")
    done = run("verify", "out", expect=1)
    assert (done.stdout + done.stderr).count("cannot read the run's deals") == 2


def test_a_stages_options_go_over_the_contests_and_flags_over_both():
    stages = """
options: {rack_size: 2, penalty: 1}
stages:
- {format: single-elimination, games: 2, advance: 2}
- {name: teams, format: round-robin, games: 2, options: {rack_size: 3, team_size: 2, penalty: 2}}
"""
    contest("dendoku", stages, options={"penalty": 7})
    seen = {(len(g.players), g.options["rack_size"], g.options["penalty"]) for g in logs_in("out")}
    assert seen == {(2, 2, 7), (4, 3, 7)}
    run("verify", "out")


def test_deals_must_suit_the_table_of_each_stage():
    with pytest.raises(InputError, match=r"a.txt, line 1: .*no start for seat 2"):
        contest("lightcycles", "deals: maps\nstages: [swiss, {format: round-robin, table: 3}]")
    with pytest.raises(InputError, match=r"cup.yaml, line 5: there are no deals at 'nowhere'"):
        contest("lightcycles", "deals: nowhere")


def test_a_contest_holds_back_a_pools_secret_deals_until_it_is_over():
    write_tiles(3)
    stages = """
stages:
- {name: first, format: round-robin, games: 6, deals: tiles, advance: 2}
- {format: round-robin, games: 2, deals: tiles/1.yaml}
"""
    contest("dominoes", stages, until="first")
    built = build_site(Path("out"))
    assert (built.replays, built.held_back) == (0, 36) and not Path("out/site/deals").exists()
    contest("dominoes", stages)
    assert build_site(Path("out")).held_back == 0
    assert len(list(Path("out/site/deals").iterdir())) == 2
