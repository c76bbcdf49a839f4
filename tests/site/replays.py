"""Logs made by stepping the rules, and opening their pages."""

import random

from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.logs.write import log_text
from referee.engine.position import Position
from referee.games import Dice
from referee.games.options import settle_options
from referee.output.site.replay_page import replay_page

MARKUP = "</script><img src=x onerror=alert(1)><b id=injected>"


def played(game, players=2, *, seed=1, choose=None, forfeit_at=None, names=(), **options):
    """A log of random moves. Seat S notes `thought of S`, and turn `forfeit_at` is a forfeit."""
    settled = settle_options(game.options, options)
    deal = game.deal(Dice(str(seed)), players, settled)
    position, turns = Position(game, deal, players, settled), []
    choose = choose or random.Random(seed).choice
    while (seat := position.state.seat) is not None:
        if len(turns) + 1 == forfeit_at:
            position.forfeit({seat: "illegal"})
            turns.append(Turn(seat, forfeit="illegal", detail=f"fault of {seat}"))
        else:
            move = position.play(choose(position.state.legal()))
            turns.append(Turn(seat, move, 1500, f"thought of {seat}"))
    seated = [Player(name) for name in names or [f"bot {seat}" for seat in range(players)]]
    return Log(game.name, seated, deal, turns, position.result(), game.rules, settled)


def long_dominoes(preferred_end):
    """The longest of a few hundred games in which one end is used whenever it can be."""
    game = find_game("dominoes")

    def choose(legal):
        return next((move for move in legal if move.endswith(preferred_end)), legal[0])

    logs = (played(game, seed=seed, choose=choose) for seed in range(500))
    return game, max(logs, key=lambda log: len(log.turns))


def open_replay(page, folder, game, log, address="", seat=None):
    file = folder / "replay.html"
    file.write_text(
        replay_page(log, game, "game.yaml", source=log_text(log).encode(), seat=seat), "utf-8"
    )
    page.goto(file.as_uri() + address)
    wait_for_replay(page)


def wait_for_replay(page):
    page.wait_for_selector("body.replay:not([aria-busy])")


def turn_shown(page):
    return int(page.get_attribute("#stage", "data-turn"))


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
