"""Gives a game to PettingZoo, for reinforcement learning. docs/training.md describes it."""

import operator
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv

from referee.base.seeds import derive, new_seed
from referee.base.text import quote
from referee.engine.game_process import in_game_process
from referee.engine.loop import LONGEST_GAME
from referee.engine.position import Position
from referee.engine.position_copy import game_points
from referee.engine.stepping import Table, settle_table
from referee.errors import InputError, broken_game
from referee.games import Dice, Game, IllegalMove
from referee.games.interface import plain_picture
from referee.games.options import Options

_GAMES_SAMPLED = 3
_ROOM_TO_SPARE = 4  # times the most that was seen in those games
_LEAST_ROOM = 64


class Environment(AECEnv):  # type: ignore[misc]
    """One game as a PettingZoo environment, in which the agent `player_N` has seat N.

    An action is a place in `action_names`. If the game has no such list, it is a place among the
    moves that are legal now. An observation is the game's `numeric_view`, or else the bytes of the
    view that a bot is sent.
    """

    def __init__(
        self,
        game: Game,
        players: int | None,
        options: Mapping[str, object] | None,
        render_mode: str | None = None,
        actions: int | None = None,
    ) -> None:
        super().__init__()
        if game.legal_is_examples:
            raise InputError(f"{game.name} does not list all its legal moves, so it has no actions")
        if render_mode not in (None, "ansi", "human"):
            raise InputError(f"render_mode is 'ansi', 'human' or None, not {quote(render_mode)}")
        self.metadata = {
            "name": game.name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._game = game
        self._players, self._options = settle_table(game, players, options)
        state = _start(game, self._players, self._options, "").state
        self.possible_agents = [f"player_{seat}" for seat in range(state.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_names = list(state.action_names() or ()) or None
        self._numbers = {move: number for number, move in enumerate(self.action_names or ())}
        example = state.numeric_view(0)
        self._is_numeric = example is not None
        most_moves, self._view_bytes = len(self._numbers), 0
        if not (self._numbers and self._is_numeric):
            most_moves, self._view_bytes = _room_needed(game, self._players, self._options)
        self._actions = len(self._numbers) or actions or most_moves
        self.action_spaces = {agent: Discrete(self._actions) for agent in self._seats}
        self.observation_spaces = {agent: self._new_space(example) for agent in self._seats}
        self._seed, self._games_begun = new_seed(), count(1)

    def _new_space(self, example: Any) -> Dict:
        if self._is_numeric:
            view = Box(0, 1, np.shape(example), np.float32)
        else:
            view = Box(0, 255, (self._view_bytes,), np.uint8)
        return Dict(observation=view, action_mask=Box(0, 1, (self._actions,), np.int8))

    def observation_space(self, agent: str) -> Dict:
        """Return the space of an agent's `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal a new game. A seed gives the deal of `referee play`, and fixes the later ones."""
        if seed is None:
            deal_seed = derive(self._seed, f"episode {next(self._games_begun)}")
        else:
            deal_seed = self._seed = str(seed)
            self._games_begun = count(1)
        self._position = _start(self._game, self._players, self._options, deal_seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.agent_selection = self.agents[0]
        self._turns = 0
        self._follow_game()

    def step(self, action: Any) -> None:
        """Make the selected agent's move. For an action that is masked, raise `IllegalMove`."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        moves, number = self.action_names or self._legal, operator.index(action)
        if not 0 <= number < len(moves):
            raise IllegalMove(f"action {number} is not in the action mask")
        self._position.play(moves[number])
        self._turns += 1
        self._follow_game()
        if self.render_mode == "human":
            self.render()

    def _follow_game(self) -> None:
        """Select the agent to move, or give out the rewards if the game is over."""
        position = self._position
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._legal: list[str] = []
        if (seat := position.state.seat) is None:
            points = game_points(position, position.result())
            self.rewards = {agent: 2 * points[seat] - 1 for agent, seat in self._seats.items()}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._turns == LONGEST_GAME:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[seat]
            self._legal = list(position.state.legal())
            self.infos[self.agent_selection]["legal"] = self._legal.copy()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent may know, and a mask that is all 0 unless it is to move."""
        state, seat = self._position.state, self._seats[agent]
        is_to_move = bool(self._legal) and seat == state.seat
        mask = np.zeros(self._actions, np.int8)
        if is_to_move:
            mask[self._legal_actions()] = 1
        if self._is_numeric:
            view = np.array(state.numeric_view(seat), np.float32)
        else:
            # A game need only be able to give the view of the seat that is to move.
            text = state.view(seat).encode()[: self._view_bytes] if is_to_move else b""
            view = np.frombuffer(bytearray(text.ljust(self._view_bytes, b"\0")), np.uint8)
        return {"observation": view, "action_mask": mask}

    def _legal_actions(self) -> list[int]:
        if not self._numbers:
            if len(self._legal) > self._actions:
                raise InputError(
                    f"{self._game.name} has {len(self._legal):,} legal moves here, and there are"
                    f" only {self._actions:,} actions; make the environment with more `actions`"
                )
            return list(range(len(self._legal)))
        try:
            return [self._numbers[move] for move in self._legal]
        except KeyError as error:
            raise broken_game(self._game.name, f"has no {error} in its `action_names`") from None

    @property
    def table(self) -> Table:
        """A copy of the game in progress, to read or to search."""
        return Table(self._position).copy()

    def render(self) -> str | None:
        """Draw the whole position in text. In the mode `human` it is printed, and else returned."""
        picture = plain_picture(self._position.state.picture(None))
        if self.render_mode != "human":
            return picture
        print(picture, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing, since a game's process ends by itself once nothing uses it."""


def _start(game: Game, players: int, options: Options, seed: str) -> Position:
    return Position(game, game.deal(Dice(seed), players, options), players, options)


@in_game_process
def _room_needed(game: Game, players: int, options: Options) -> tuple[int, int]:
    """Guess, from a few random games, how many legal moves and bytes of view to allow for."""
    moves = view_bytes = 0
    for seed in map(str, range(_GAMES_SAMPLED)):
        position, dice = _start(game, players, options, seed), Dice(seed)
        for _ in range(LONGEST_GAME):
            if (seat := position.state.seat) is None:
                break
            legal = position.state.legal()
            moves = max(moves, len(legal))
            view_bytes = max(view_bytes, len(position.state.view(seat).encode()))
            position.play(dice.choice(legal))
    return max(_LEAST_ROOM, _ROOM_TO_SPARE * moves), max(_LEAST_ROOM, _ROOM_TO_SPARE * view_bytes)
