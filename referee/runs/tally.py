"""A bot's points, wins, draws and losses, added up over games."""

from dataclasses import dataclass

from referee.games.scores import round_score
from referee.games.scoring import SeatScore


@dataclass(slots=True)
class Tally:
    """One bot's totals over some games: its points, results, forfeits and score."""

    points: float = 0.0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    walkovers: int = 0  # the wins and losses that were awarded without play
    scored_games: int = 0  # games that were played, and that nobody forfeited or resigned
    score: float = 0  # the game's own score, summed over the scored games

    @property
    def rounded_score(self) -> float:
        """The total score to six decimals, so that three rounded thirds make exactly one."""
        return round_score(round_points(self.score))

    @property
    def games(self) -> int:
        """The number of games, walkovers included."""
        return self.wins + self.draws + self.losses

    def count(self, earned: SeatScore, games: int = 1) -> None:
        """Add `games` games in each of which the bot earned this result and these points."""
        self.points += earned.points * games
        if earned.result == "win":
            self.wins += games
        elif earned.result == "draw":
            self.draws += games
        else:
            self.losses += games

    def add(self, other: "Tally") -> None:
        """Add another tally's totals to this one."""
        self.points += other.points
        self.wins += other.wins
        self.draws += other.draws
        self.losses += other.losses
        self.forfeits += other.forfeits
        self.walkovers += other.walkovers
        self.scored_games += other.scored_games
        self.score = round_score(self.score + other.score)


def round_points(points: float) -> float:
    """Round points to six decimals, and make a whole number an `int`.

    Adding thirds and sevenths leaves floating-point noise, which must not separate equal totals.
    """
    return int(points) if points == int(points) else round(points, 6)
