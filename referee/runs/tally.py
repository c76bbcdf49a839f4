"""A bot's points, wins, draws and losses, added up over games."""

from dataclasses import dataclass

from referee.base.scores import rounded
from referee.games.scoring import SeatScore


@dataclass(slots=True)
class Tally:
    """One bot's games."""

    points: float = 0.0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    walkovers: int = 0  # of the games above, those that were not played
    scored_games: int = 0  # those that were played, and that nobody forfeited or resigned
    score: float = 0  # over those

    @property
    def tidy_score(self) -> float:
        """Each game's score was rounded, yet three thirds must equal one."""
        return rounded(round_points(self.score))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def count(self, earned: SeatScore, games: int = 1) -> None:
        self.points += earned.points * games
        if earned.result == "win":
            self.wins += games
        elif earned.result == "draw":
            self.draws += games
        else:
            self.losses += games

    def add(self, other: "Tally") -> None:
        self.points += other.points
        self.wins += other.wins
        self.draws += other.draws
        self.losses += other.losses
        self.forfeits += other.forfeits
        self.walkovers += other.walkovers
        self.scored_games += other.scored_games
        self.score = rounded(self.score + other.score)


def round_points(points: float) -> float:
    """Points without the noise of adding thirds and sevenths, so that equal totals are equal."""
    return int(points) if points == int(points) else round(points, 6)
