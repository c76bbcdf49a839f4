"""What each game draws, compared with the rules at every turn."""

from itertools import combinations, pairwise

import pytest
from replays import fits_its_width, long_dominoes, open_replay, played

from referee.engine.game_process import find_game
from referee.engine.replay import walk

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1440, "height": 900}

# Presses the key inside the page, so that a whole game takes one round trip.
EVERY_TURN = """(last) => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const read = %s;
  return Array.from({ length: last + 1 }, () => {
    const seen = read();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    return seen;
  });
}"""

# Reads tiles by counting the pips on each half, as a person would.
DOMINOES = """() => {
  const face = (tile) => {
    if (tile.matches(".face-down")) return null;
    const pips = all("circle", tile).map((pip) => pip.getAttribute("cx"));
    return `${pips.filter((x) => x < 0).length}-${pips.filter((x) => x > 0).length}`;
  };
  return {
    line: all(".line .tile").map(face),
    hands: [0, 1].map((seat) => all(`.hand[data-seat="${seat}"] .tile`).map(face)),
    boneyard: all(".boneyard .tile").map(face),
    scores: [0, 1].map((seat) => all(`.player[data-seat="${seat}"] .score`)[0]?.textContent),
  };
}"""

DENDOKU = """() => ({
  board: all(".square").map((at) => at.textContent || (all(".blocker", at).length ? "#" : ".")),
  laid_by: all(".square").map((at) => all(".laid", at).map((t) => +t.dataset.seat)[0] ?? null),
  lines: all(".scored-line").map((line) => line.dataset.squares.split(" ").map(Number)),
  racks: all(".rack").map((rack) => all(".rack-tile", rack).map((tile) => tile.textContent)),
  scores: all(".rack .score").map((score) => score.textContent),
  bag: all(".bag")[0].textContent,
})"""

# Each tile's box on the screen, and the centres of its two halves.
LINE_ON_SCREEN = """() => [...document.querySelectorAll(".line .tile")].map((tile) => {
  const at = (x, y) => new DOMPoint(x, y).matrixTransform(tile.getScreenCTM()).toJSON();
  const corners = [at(-0.95, -0.45), at(0.95, 0.45)];
  const [xs, ys] = [corners.map((p) => p.x), corners.map((p) => p.y)];
  return {
    name: tile.dataset.tile,
    box: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)],
    halves: [at(-0.5, 0), at(0.5, 0)].map((p) => [p.x, p.y]),
  };
})"""


def shown(number):
    return str(number).replace("-", "−")


@pytest.mark.parametrize("seat", [None, 1])
def test_dominoes_agrees_with_the_rules(page, tmp_path, seat):
    game, log = long_dominoes("R")
    open_replay(page, tmp_path, game, log, seat=seat)
    turns = page.evaluate(EVERY_TURN % DOMINOES, len(log.turns))
    for step, seen in zip(walk(log, game), turns, strict=True):
        state = step.state
        known = [seat in (None, owner) for owner in (0, 1)]
        assert seen == {
            "line": state.line.split(),
            "hands": [
                hand if known[owner] else [None] * len(hand)
                for owner, hand in enumerate(state.hands)
            ],
            "boneyard": state.boneyard if seat is None else [None] * len(state.boneyard),
            "scores": [
                shown(score) if known[owner] or state.seat is None else None
                for owner, score in enumerate(state.scores())
            ],
        }


@pytest.mark.parametrize(("players", "seat"), [(2, None), (8, 3)])
def test_dendoku_agrees_with_the_rules(page, tmp_path, players, seat):
    game = find_game("dendoku")
    log = played(game, players)
    open_replay(page, tmp_path, game, log, seat=seat)
    turns = page.evaluate(EVERY_TURN % DENDOKU, len(log.turns))
    for step, seen in zip(walk(log, game), turns, strict=True):
        state = step.state
        upcoming = f"next {' '.join(map(str, state.bag))}" if state.bag and seat is None else ""
        assert seen == {
            "board": list(state.board.decode().replace(" ", "")),
            "laid_by": state.laid_by,
            "lines": [list(line) for line in state.last_lines],
            "racks": [
                [str(number) if seat in (None, owner) else "" for number in rack]
                for owner, rack in enumerate(state.racks)
            ],
            "scores": list(map(shown, state.scores() if state.seat is None else state.points)),
            "bag": f"Bag {len(state.bag)}{upcoming}",
        }
    assert "#" in turns[-1]["board"]
    assert any(seen["lines"] for seen in turns)


@pytest.mark.parametrize("end", "LR")
def test_a_long_line_turns_corners_and_fits(page, tmp_path, end):
    game, log = long_dominoes(end)
    assert len(log.turns) >= 25
    open_replay(page, tmp_path, game, log, "#turn=999")
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        page.evaluate("dispatchEvent(new Event('resize'))")
        tiles, table = page.evaluate(LINE_ON_SCREEN), page.locator(".line").bounding_box()
        assert fits_its_width(page)
        for left, top, right, bottom in (tile["box"] for tile in tiles):
            assert table["x"] <= left < right <= table["x"] + table["width"]
            assert table["y"] <= top < bottom <= table["y"] + table["height"]
        for a, b in combinations([tile["box"] for tile in tiles], 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
        assert len({round(tile["box"][1] + tile["box"][3]) for tile in tiles}) >= 3
        check_joins(tiles)


def check_joins(tiles):
    """Matching halves touch, and each double lies across a neighbour."""

    def apart(a, b):
        return abs(complex(*a) - complex(*b))

    def upright(tile):
        return abs(tile["halves"][0][0] - tile["halves"][1][0]) < 0.01

    half = apart(*tiles[0]["halves"])
    for before, after in pairwise(tiles):
        assert apart(before["halves"][1], after["halves"][0]) < 1.6 * half
    for index, tile in enumerate(tiles):
        if tile["name"][0] == tile["name"][2]:
            neighbours = tiles[max(index - 1, 0) : index + 2]
            assert any(upright(other) != upright(tile) for other in neighbours)


def test_eight_long_names_and_full_racks_fit(page, tmp_path):
    game = find_game("dendoku")
    log = played(game, 8, names=[f"{'Wide' * 20}{seat}" for seat in range(8)], rack_size=9)
    open_replay(page, tmp_path, game, log)
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        assert fits_its_width(page)
        assert page.eval_on_selector(
            "#stage", "s => s.scrollWidth <= s.clientWidth && s.scrollHeight <= s.clientHeight"
        )
    shapes = page.eval_on_selector_all(".rack .mark path", "p => p.map(s => s.getAttribute('d'))")
    assert len(set(shapes)) == 8
