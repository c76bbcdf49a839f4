"""What `referee review` prints."""

import shlex
import sys

from referee.base.text import plural, printable
from referee.checks.review.result import FEWEST_GAMES, Mistake, Review
from referee.engine.logs.read import load_log
from referee.engine.replay import walk
from referee.engine.seat_view import coming_turns
from referee.games import Game
from referee.games.catalog import game_file
from referee.output.terminal.game import cost_in_words
from referee.output.terminal.style import Styler
from referee.output.terminal.tables import Cell, align, clip_name

_MISTAKES_SHOWN = 10


def print_review(review: Review, game: Game) -> None:
    """Print what each bot lost, the costliest moves, and the position of the worst."""
    styler = Styler(sys.stdout)
    print(styler(f"A review of {plural(review.games, 'game')} of {review.game}", "bold"))
    print(*_bot_lines(review, styler), sep="\n")
    if not review.moves:
        print("\nNo move was clearly a mistake. More --playouts can show smaller ones.")
        return
    shown = review.moves[:_MISTAKES_SHOWN]
    among = f", of {len(review.moves):,}" if len(shown) < len(review.moves) else ""
    print(styler(f"\nThe costliest mistakes{among}", "bold"))
    rows: list[list[Cell]] = [["Cost", "Bot", "Turn", "Played", "Better", "Log"]]
    for move in shown:
        cost, name = cost_in_words(move.cost, move.cost95), clip_name(move.bot, among=review.bots)
        played, better = printable(move.move), printable(move.better)
        log = printable(str(move.log))
        rows.append([cost, name, str(move.turn), (played, "bad"), (better, "good"), log])
    print(*align(rows, (1, 3, 4, 5), styler), sep="\n")
    if shown[0].log.is_file():
        _print_worst(shown[0], game, styler)


def _bot_lines(review: Review, styler: Styler) -> list[str]:
    rows: list[list[Cell]] = [["Bot", "Games", "Choices", "Mistakes", "Points lost a game"]]
    notes = []
    for name, bot in review.bots.items():
        shown, counts = clip_name(name, among=review.bots), (bot.games, bot.moves, bot.mistakes)
        rows.append([shown, *(f"{n:,}" for n in counts), cost_in_words(bot.cost, bot.cost95)])
        if bot.forfeits:
            games = plural(bot.forfeits, "game")
            notes.append(styler(f"  {shown} also forfeited {games}, which no cost counts.", "bad"))
    note = "  A win is 1 point, and ± is the 95% margin of error."
    if any(bot.games < FEWEST_GAMES for bot in review.bots.values()):
        note += f"\n  With under {FEWEST_GAMES} games, the figures say little about the bot itself."
    return [*align(rows, (0,), styler), styler(note, "dim"), *notes]


def _print_worst(move: Mistake, game: Game, styler: Styler) -> None:
    """Print the position before a mistake, and the commands that show it and play on from it."""
    log = load_log(move.log)
    steps = (step for step in walk(log, game) for n, _ in coming_turns(step, log) if n == move.turn)
    title = f"What {move.bot} saw in seat {move.seat}, before it played {move.move}"
    print("\n" + styler(printable(title), "bold"))
    print(styler.picture(next(steps).state.picture(move.seat)), end="\n\n")
    file, path = game_file(game), str(move.log)
    watch = ["replay", path, *(["--game", str(file)] if file else []), "--html", "mistake.html"]
    bots = ["BOT"] * len(set(log.names))
    again = ["play", str(file or game.name), *bots, "--from", path, "--turn", str(move.turn)]
    for label, words in (("watch:", watch), ("retry:", again)):
        print(printable(f"{label} referee {shlex.join(words)}"))
