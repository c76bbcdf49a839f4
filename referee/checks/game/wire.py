"""Checks that all a game says will go over the wire and be understood."""

from referee.base.text import normalise, quote
from referee.checks.game.random_game import Broken, RandomGame, legal_moves
from referee.engine.dialects.interface import LONGEST_LINE
from referee.engine.dialects.native import PROTOCOL_WORDS, START_KEYS
from referee.engine.position import Position
from referee.engine.transcript import Transcript
from referee.errors import InputError
from referee.games import Game, TeamGame
from referee.games.options import format_value

_RESERVED = (*PROTOCOL_WORDS, *START_KEYS)


def is_word(text: object) -> bool:
    """Tell whether this is one printable word."""
    return isinstance(text, str) and text.isprintable() and text.split() == [text]


def check_options(game: Game) -> None:
    """Check that each option has a name of its own, and values that are one word each."""
    names: set[str] = set()
    for option in game.options:
        name = option.name
        if not is_word(name) or "=" in name:
            raise Broken(f"the name of the option {quote(name)} should be one word with no =")
        _check_not_reserved(name, "an option")
        if name == "sides" and isinstance(game, TeamGame):
            raise Broken("an option of a TeamGame may not be called `sides`, which `start` has")
        if normalise(name) in names:
            raise Broken(f"two options are called {quote(name)}")
        names.add(normalise(name))
        for value in (option.default, *option.words):
            try:
                read = option.read(format_value(value))
            except InputError as error:
                raise Broken(f"a default or word is not allowed: {error}") from None
            if read != value or not is_word(format_value(value)):
                raise Broken(f"{value!r}, a value of the option {name}, should be one word")


def check_wire(sample: RandomGame) -> None:
    """Check that every move, view and event of a game fits the wire."""
    position = sample.position()
    sent = Transcript(position, sample.seed)
    state, told = position.state, 0
    for seat in sample.positions(position, []):
        legal = legal_moves(position)
        line = " ".join(legal)
        if line.split() != legal or not line.isprintable():
            move = next(move for move in legal if not is_word(move))
            raise Broken(f"the move {quote(move)} should be one word")
        if state.legal_line() != line:
            raise Broken("`legal_line` should be the moves of `legal`, joined by single spaces")
        _check_view(state.view(seat))
        told = check_events(position, told)
        _check_lengths(sent.turn(seat))
    check_events(position, told)
    for seat in range(sample.seats):
        _check_lengths(sent.starts[seat] + sent.end(seat))


def _check_not_reserved(name: str, what: str) -> None:
    if name in _RESERVED:
        raise Broken(f"{quote(name)} is a word of the protocol, so {what} needs another name")


def _check_view(view: object) -> None:
    if not isinstance(view, str):
        raise Broken(f"`view` should return one string, not {quote(repr(view))}")
    for line in view.split("\n"):
        if not line.strip():
            raise Broken("the view has an empty line, or ends with a newline")
        if not line.isprintable():
            raise Broken(f"the view's line {quote(line)} has a control character")
        _check_not_reserved(line.split()[0], "a line of the view")


def check_events(position: Position, told: int) -> int:
    """Check the events after the first `told`, and return how many there now are."""
    state = position.state
    for seat, words, secret in state.events[told:]:
        if type(seat) is not int or not 0 <= seat < state.players:
            raise Broken(f"`tell` takes a seat first, not {quote(repr(seat))}")
        for text in (words, secret):
            if not isinstance(text, str) or not text.isprintable():
                raise Broken(f"an event should be one line of text, not {quote(repr(text))}")
        if words.split()[:1] in ([], ["forfeit"]):
            raise Broken("an event starts with its kind, and `forfeit` is the referee's")
    return len(state.events)


def _check_lengths(text: str) -> None:
    longest = max(text.encode().split(b"\n"), key=len)
    if len(longest) > LONGEST_LINE:
        raise Broken(
            f"the line {quote(longest.decode(), 20)} has {len(longest):,} bytes,"
            f" and the protocol allows at most {LONGEST_LINE:,}"
        )
