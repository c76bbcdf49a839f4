"""Chess. protocols/chess.md has the rules."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType

from referee.base.text import pick
from referee.games import Dice, ImpossibleDeal
from referee.games.chess.display import picture, scene
from referee.games.chess.fen import START
from referee.games.chess.opening import read_opening
from referee.games.chess.playouts import ChessPlayouts
from referee.games.chess.rules import reason_to_end
from referee.games.interface import Deal, LineDealsGame, check_deal_keys
from referee.games.options import Options


class ChessState(ChessPlayouts):
    """A game of chess in progress: the rules, with the two ways to display it."""

    picture = picture
    scene = scene


class Chess(LineDealsGame):
    """Standard chess. A deal is the starting position, as a FEN, and any moves that led to it."""

    name = "chess"
    description = "Standard chess, from the start or from an opening book"
    drawing = "draw.js"
    ending_words = MappingProxyType(
        {
            "repetition": "the same position came three times",
            "fifty_moves": "fifty moves each had no capture or pawn move",
            "insufficient_material": "too few pieces were left to mate",
        }
    )
    hidden_information = False
    deal_suffixes = (".epd", ".fen", ".pgn")
    sample_deals = "books"
    history_keys = ("opening", "opening_fen")  # a deal's optional keys, which say how it came about

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        return {"fen": START}

    def start(self, deal: Deal, players: int, options: Options) -> ChessState:
        return ChessState(read_opening(deal))

    def read_deal_lines(self, lines: Iterable[str], suffix: str) -> Iterator[tuple[int, Deal]]:
        from referee.games.chess.book import read_book

        return read_book(lines, suffix)

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        optional = [key for key in self.history_keys if len(deal) > 1 and pick(key, deal)]
        opening = read_opening(check_deal_keys(deal, ("fen", *optional)))
        if reason := reason_to_end(opening.boards[-1]):
            raise ImpossibleDeal(f"the game is already over, by {reason.replace('_', ' ')}", "fen")
        return opening.to_deal()
