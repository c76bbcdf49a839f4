"""A ceiling for any referee in Python: a whole match of two reused bots in one loop.

It keeps the real rules, handshakes, clock readings and a file for each game. It has no seats,
dialects, guards, rows or standings, and trusts every answer.
"""

import json
import os
import select
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from time import perf_counter, perf_counter_ns

from common import on_one_core

from referee.base.files import write_new
from referee.engine.game_process import find_game
from referee.games import Dice, State
from referee.games.options import settle_options

Ends = tuple[int, Callable[[int], bytes], Callable[[], object]]  # to write, read and wait
Turns = list[tuple[int, str, int]]
_BURST = 100  # games, whose files are then written together


def barest_match(name: str, games: int, launch: Callable[[], subprocess.Popen[bytes]]) -> float:
    """Moves a second."""
    game, moves = find_game(name), 0
    options = settle_options(game.options, {})
    with on_one_core(), ExitStack() as running:
        bots = [_ends(running.enter_context(launch())) for _ in range(2)]
        began = perf_counter()
        for burst in range(games // _BURST):
            played = []
            for number in range(_BURST // 2):
                deal = game.deal(Dice(f"{burst} {number}"), 2, options)
                text = json.dumps(deal)
                played += [(text, _play(game.start(deal, 2, options), bots)) for _ in range(2)]
            folder = tempfile.mkdtemp(dir=".")
            for number, (text, turns) in enumerate(played):
                lines = [
                    f"- {{seat: {seat}, move: {move}, us: {us}}}\n" for seat, move, us in turns
                ]
                write_new(f"{folder}/{number}.yaml", (text + "".join(lines)).encode(), "")
                moves += len(turns)
        return moves / (perf_counter() - began)


def _ends(bot: subprocess.Popen[bytes]) -> Ends:
    assert bot.stdin and bot.stdout
    os.set_blocking(bot.stdout.fileno(), False)
    poller = select.poll()
    poller.register(bot.stdout, select.POLLIN)
    return bot.stdin.fileno(), bot.stdout.read, poller.poll


def _play(state: State, bots: list[Ends]) -> Turns:
    turns: Turns = []
    events, told = state.events, [0, 0]
    for stdin, read, wait in bots:
        os.write(stdin, b"end\nstart protocol=1\n")
        assert read(448) or (wait() and read(448))
    while (seat := state.seat) is not None:
        (stdin, read, wait), news = bots[seat], ""
        for actor, words, secret in events[told[seat] :]:
            news += f"event {actor} {words} {secret if actor == seat else ''}\n"
        told[seat] = len(events)
        turn = f"{news}{state.view(seat)}\nlegal {state.legal_line()}\ngo 1000 2000\n".encode()
        began = perf_counter_ns()
        os.write(stdin, turn)
        if not (reply := read(448)):
            wait()
            reply = read(448)
        us = (perf_counter_ns() - began) // 1000
        turns.append((seat, state.play(reply[5:-1].decode()), us))
    return turns
