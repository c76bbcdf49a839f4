"""Checks that a game accepts the moves that it lists, and that no other text changes it."""

import re
import string
from collections.abc import Iterator
from contextlib import suppress

from referee.base.seeds import derive
from referee.base.text import quote
from referee.checks.game.random_game import Broken, RandomGame, legal_moves, move_rule, play_listed
from referee.checks.game.wire import check_events
from referee.engine.logs.model import RESIGN, Turn
from referee.engine.position import Position
from referee.engine.watched_game import unwrap
from referee.games import Dice, Game, IllegalMove
from referee.games.catalog import module_file

# Trying a listed move means playing the game again up to there, so a long list is sampled.
_POSITIONS_PER_GAME = 12
_LISTED_PER_POSITION = 6
_TURNS_PER_POSITION = 100  # early in a game, this pays for more of them
_UNLISTED_PER_POSITION = 40
_MOST_REMEMBERED = 5000
_POSITIONS_SWEPT = 100
_MOVES_PER_TURN_OF_A_TICK = 3
_USUAL_MOVES = ("pass", "wait", "stay", "skip", "fold", "draw", *string.ascii_letters)
_GARBAGE = (
    *("", " ", "?", "-", "@", "--", "None", "nan", "1.5", "1e9", "1 2 3", "{}", "%s", "\\"),
    *("²", "٣", "é", "🁣", "\ufffd", "\0", "\x1b[2J", "9" * 5000, "x" * 60_000),
)


class MoveCheck:
    """Checks that `legal` lists exactly what `play` accepts.

    It remembers moves from game to game, since the best decoy is a move that is legal elsewhere.
    """

    def __init__(self) -> None:
        self._seen: dict[str, None] = {}
        self._tried: set[str] = set()
        self._respellings: set[str] = set()

    def __call__(self, sample: RandomGame) -> None:
        dice = Dice(derive(sample.seed, "decoys"))
        for position, turns in _sampled_positions(sample, dice, _POSITIONS_PER_GAME):
            legal = legal_moves(position)
            if len(set(legal)) < len(legal):
                twice = next(move for move in legal if legal.count(move) > 1)
                raise Broken(f"`legal` lists {quote(twice)} twice")
            if len(self._seen) < _MOST_REMEMBERED:
                self._seen |= dict.fromkeys(legal)
            untried_first = sorted(dice.shuffled(legal), key=self._tried.__contains__)
            count = max(_LISTED_PER_POSITION, _TURNS_PER_POSITION // (len(turns) + 1))
            for move in dict.fromkeys([*untried_first[:count], legal[0], legal[-1]]):
                play_listed(sample.position_after(turns), move)
                self._tried.add(move)
            near = dice.shuffled(_near_misses(dice.choice(legal), legal[0], legal[-1]))
            elsewhere = dice.shuffled(self._seen.keys())[:_UNLISTED_PER_POSITION]
            _check_unlisted(sample, turns, [*near[:_UNLISTED_PER_POSITION], *elsewhere])
            if sample.game.legal_is_examples:
                _check_unlisted(sample, turns, _combine(legal, dice))
        if not sample.game.legal_is_examples:
            self._sweep(sample, dice)

    def _sweep(self, sample: RandomGame, dice: Dice) -> None:
        """Look for a move that `legal` leaves out. A refusal is cheap, so try at every turn."""
        decoys = [*dict.fromkeys([*_USUAL_MOVES, *_words_in_source(sample.game)])]
        seen, turns = list(self._seen), sample.play_out()[1]
        position = sample.position()
        for number, turn in enumerate(turns[:_POSITIONS_SWEPT]):
            in_view = position.state.view(turn.seat).split()
            texts = [text for words in (decoys, seen, in_view) for text in _some_of(words, dice)]
            not_decoys = {*legal_moves(position), RESIGN}
            for text in texts:
                if text not in not_decoys and text not in self._respellings:
                    with suppress(IllegalMove):
                        _play_unlisted(position, text)
                        _check_unlisted(sample, turns[:number], [text])
                        self._respellings.add(text)
                        position = sample.position_after(turns[:number])
            sample.turn = number
            sample.take(position, turn)


def _some_of(words: list[str], dice: Dice) -> list[str]:
    """Pick a run of the words, from a random place."""
    start = dice.below(len(words) or 1)
    return (words[start:] + words[:start])[: _UNLISTED_PER_POSITION // 2]


def _words_in_source(game: Game) -> list[str]:
    """Find the quoted words in the game's source, where an unlisted move is likely to be."""
    try:
        source = module_file(game).read_text(errors="replace")
    except (OSError, TypeError, AttributeError, KeyError):
        return []
    return re.findall(r"""["']([^"'\s{}]{1,20})(?=["'])""", source)


def _combine(examples: list[str], dice: Dice) -> list[str]:
    """Make moves of several words out of the examples, as a bot might."""
    texts = []
    for _ in range(_LISTED_PER_POSITION):
        first, second = dice.choice(examples), dice.choice(examples)
        orders = first.split(",")
        texts += [" ".join(orders), " ".join(orders[::-1]), dice.choice(orders)]
        texts += [f"{first} {second}", f"{first},{second}", f"{first} {first}", f"{first} ?"]
    return texts


def check_garbage(sample: RandomGame) -> None:
    """Check that nonsense is refused with `IllegalMove`, and changes nothing."""
    dice = Dice(derive(sample.seed, "garbage"))
    for position, turns in _sampled_positions(sample, dice, 3):
        move = dice.choice(legal_moves(position))
        mangled = [move[:-1], move[1:], move[::-1], move * 2, f"{move} {move}", move + "!"]
        mangled += [f"{move} \x1b[2J", f"{move}\r{move}", RESIGN]
        _check_unlisted(sample, turns, [*_GARBAGE, *mangled])


def _sampled_positions(
    sample: RandomGame, dice: Dice, most: int
) -> Iterator[tuple[Position, list[Turn]]]:
    """Yield the first position, the last and some between, each with the turns that led to it."""
    _, turns = sample.play_out()
    numbers = range(len(turns))
    for number in sorted({*numbers[:1], *numbers[-1:], *dice.shuffled(numbers)[: most - 2]}):
        yield sample.position_after(turns[:number]), turns[:number]


def _near_misses(*moves: str) -> Iterator[str]:
    """Yield moves with a number or letter a little off, which a range check should refuse."""
    yield from map(str, range(-1, 11))
    for move in dict.fromkeys(moves):
        for piece in re.finditer(r"[0-9]{1,9}|[A-Za-z]", move[:40]):
            if piece[0].isdigit():
                number = int(piece[0])
                others = [str(other) for other in (number + 1, number - 1, 0, -1, number + 100)]
            else:
                others = [chr(ord(piece[0]) + 1), chr(ord(piece[0]) - 1), "z"]
            yield from (move[: piece.start()] + other + move[piece.end() :] for other in others)
        # Two numbers that must keep their sum.
        if pair := re.fullmatch(r"(\D*)([0-9]{1,9})(\D+)([0-9]{1,9})(.*)", move, re.ASCII):
            before, first, between, second, after = pair.groups()
            for step in (1, -1):
                yield f"{before}{int(first) + step}{between}{int(second) - step}{after}"


def _check_unlisted(sample: RandomGame, turns: list[Turn], texts: list[str]) -> None:
    """Check that each unlisted text is refused, or is another spelling of a sound move."""
    position = sample.position_after(turns)
    legal, before = set(legal_moves(position)), _snapshot(position)
    rule, refused = move_rule(position), []
    for text in texts:
        if text in legal:
            continue
        try:
            made = _play_unlisted(position, text)
        except IllegalMove:
            refused.append(text)
            continue
        if sample.game.legal_is_examples:
            _check_own_move(sample, turns, text, made)
        elif made not in legal and made != RESIGN:
            raise Broken(f"{rule} accepted {quote(text)}, which `legal` does not list")
        if not position.tick:
            respelled = _snapshot(position)
            play_listed(position := sample.position_after(turns), made)
            if respelled != _snapshot(position):
                raise Broken(
                    f"{rule} took {quote(text)} for {quote(made)}, but with another effect"
                )
        position = sample.position_after(turns)
    if _changed_by(sample, turns, refused, before):
        culprit = next((text for text in refused if _changed_by(sample, turns, [text], before)), "")
        raise Broken(
            f"{rule} refused {quote(culprit)}, but had already changed the position;"
            " check the whole move before changing anything"
        )


def _check_own_move(sample: RandomGame, turns: list[Turn], text: str, made: object) -> None:
    """Check that an accepted move which is no example can be logged, replayed and played out."""
    position = sample.position_after(turns)
    took = f"{move_rule(position)} took {quote(text)} for {made!r:.60}"
    if not (isinstance(made, str) and made.isprintable() and made.strip()):
        raise Broken(f"{took}; a move should be one or more printable words")
    tick, told = position.tick, len(position.state.events)
    try:
        if (again := position.play(made)) != made:
            raise Broken(f"{took}, and that for {again!r:.60}, so its log would not replay")
        while tick and position.tick == tick:
            play_listed(position, legal_moves(position)[0])
    except IllegalMove as error:
        raise Broken(f"{took}, and refuses that, so its log would not replay: {error}") from None
    except Exception as error:
        error.add_note(f"it had accepted the move {quote(text)}")
        raise
    check_events(position, told)


def _play_unlisted(position: Position, text: str) -> str:
    try:
        return position.state.play(text)
    except IllegalMove:
        raise
    except Exception as error:
        rule = move_rule(position)
        error.add_note(f"given the move {quote(text)}, {rule} should raise IllegalMove")
        raise


def _changed_by(sample: RandomGame, turns: list[Turn], refused: list[str], before: object) -> bool:
    """Tell whether offering these refused moves changes the position after `turns`."""
    position = sample.position_after(turns)
    for text in refused:
        with suppress(IllegalMove):
            position.state.play(text)
    return _snapshot(position) != before


def _snapshot(position: Position) -> object:
    """Gather all that shows of a position, and the length of each list that may be hidden."""
    state = position.state
    if state.seat is None:
        return list(state.events), position.result()
    attributes = vars(unwrap(state))
    sizes = {name: len(value) for name, value in attributes.items() if isinstance(value, list)}
    shown = state.view(state.seat), state.picture(None), list(state.legal())
    return state.seat, list(state.events), list(state.scores()), shown, sizes


def check_ticks(sample: RandomGame) -> None:
    """Check that no seat can learn anything from the moves of a tick that is not over."""
    position, dice = sample.position(), Dice(derive(sample.seed, "ticks"))
    for seat in sample.positions(position, []):
        before = _sendable(position)
        # A refusal would give away a forfeit.
        for move in (*dice.shuffled(legal_moves(position))[:_MOVES_PER_TURN_OF_A_TICK], "?"):
            with suppress(IllegalMove):
                position.state.play(move)
            after = _sendable(position)
            if changed := [what for what in before if before[what] != after[what]]:
                raise Broken(
                    f"{changed[0]} depends on seat {seat}'s move {quote(move)} in a tick that is"
                    " not over; change nothing in `check_move`, and make moves in `play_tick`"
                )


def _sendable(position: Position) -> dict[str, object]:
    """Gather all that a bot could be sent in this tick."""
    state, asked = position.state, position.state.seat
    shown: dict[str, object] = {"an event": list(state.events), "`seat`": asked}
    for seat in position.movers:
        state.seat = seat
        shown[f"the view of seat {seat}"] = state.view(seat)
        shown[f"`legal` for seat {seat}"] = list(state.legal())
    state.seat = asked
    return shown
