"""ChessQuito as a PettingZoo environment. It needs the extra `chessquito[pettingzoo]`."""

import operator
import random
from collections.abc import Mapping
from numbers import Integral
from typing import Any, Unpack, cast

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note('Install chessquito with its extra "pettingzoo".')
    raise

from . import BLACK, WHITE, Board, Engine, Move, Value
from ._native import quoted
from ._rules import HouseRules

__all__ = ["env", "raw_env"]

AGENTS = {WHITE: "player_0", BLACK: "player_1"}
SQUARES = {
    file + rank: 4 * row + column for row, rank in enumerate("1234") for column, file in enumerate("abcd")
}
ROLES = 4
ACTIONS = ROLES * len(SQUARES)
# The planes that follow those of the eight pieces.
OWN_TURN, PLACING, COUNTDOWN = range(2 * ROLES, 2 * ROLES + 3)

Observation = dict[str, NDArray[np.int8]]


def _new_action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS)


def _new_observation_space(quiet_limit: int) -> spaces.Space[Any]:
    most = np.ones((4, 4, COUNTDOWN + 1), np.int8)
    most[..., COUNTDOWN] = quiet_limit
    planes, mask = spaces.Box(0, most, dtype=np.int8), spaces.Box(0, 1, (ACTIONS,), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})


def _unfinished(board: Board) -> Board:
    if ending := board.outcome():
        raise ValueError(f"no game can start from {board.fen()}: it is over, by {ending.reason}")
    return board


class raw_env(AECEnv[str, Observation, int | None]):
    """An action is 16 * role + square: "this piece goes to that square", for drops and moves alike.

    With opponent, the engine plays at that level, and the only agent is the one on side.
    With fen, every game starts there. With no variant, its pieces decide, and else it is "queen".
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it so.)
        "name": "chessquito_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str | None = None,
        *,
        fen: str | None = None,
        opponent: int | None = None,
        side: bool = WHITE,
        render_mode: str | None = None,
        **house_rules: Unpack[HouseRules],
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be ansi, human or None, not {quoted(render_mode)}")
        if side not in (WHITE, BLACK):
            raise ValueError(f"side must be chessquito.WHITE or chessquito.BLACK, not {quoted(side)}")
        if opponent is not None and not (isinstance(opponent, Integral) and opponent in range(21)):
            raise ValueError(f"opponent must be a level from 0 to 20, not {quoted(opponent)}")
        self.render_mode = render_mode
        self._start = _unfinished(Board(variant, fen, **house_rules))
        self._board = self._start.copy()
        full_hand = Board(self._start.rules.variant).hand(WHITE)
        self._roles: dict[str, int] = {piece.piece_type: role for role, piece in enumerate(full_hand)}
        self._quiet_limit = self._board.rules.quiet_limit
        self._opponent, self._engine, self._random = opponent, Engine(), random.Random()
        self._colors = {agent: color for color, agent in AGENTS.items() if opponent is None or color == side}
        self.possible_agents = list(self._colors)
        self.action_spaces = {agent: _new_action_space() for agent in self._colors}
        self.observation_spaces = {agent: _new_observation_space(self._quiet_limit) for agent in self._colors}

    @property
    def board(self) -> Board:
        """A copy of the game so far."""
        return self._board.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes the opponent's choices, in this game and those that follow.

        The option "fen" is where this one game starts. Other options are ignored.
        """
        board = self._first_board(options)
        if seed is not None:
            self._random.seed(operator.index(seed))
        self._board = board
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._pass_turn()

    def step(self, action: int | None) -> None:
        """An action that the mask rules out raises ValueError, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._remove_agent(action)
            return
        self._board.push(self._move_of(action))
        self._pass_turn()

    def observe(self, agent: str) -> Observation:
        board, color = self._board, self._colors[self._known(agent)]
        planes = np.zeros((len(SQUARES), COUNTDOWN + 1), np.int8)
        for square, piece in board.piece_map().items():
            planes[SQUARES[square], self._roles[piece.piece_type] + ROLES * (piece.color != color)] = 1
        planes[:, OWN_TURN:] = (
            board.turn == color,
            board.is_placing(),
            self._quiet_limit - board.halfmove_clock,
        )
        mask = np.zeros(ACTIONS, np.int8)
        if board.turn == color:
            mask[list(self.action_moves())] = 1
        return {"observation": planes.reshape(4, 4, -1), "action_mask": mask}

    def action_moves(self) -> dict[int, Move]:
        """The move of each legal action."""
        roles = {square: self._roles[piece.piece_type] for square, piece in self._board.piece_map().items()}

        def action(move: Move) -> int:
            role = self._roles[move.drop] if move.drop else roles[cast(str, move.from_square)]
            return len(SQUARES) * role + SQUARES[move.to_square]

        return {action(move): move for move in self._board.legal_moves}

    def action_values(self) -> dict[int, Value]:
        """The exact value of each legal action for the player who takes it, best first."""
        actions = {move: action for action, move in self.action_moves().items()}
        analysis = self._engine.analyse(self._board)
        return {actions[valued.move]: Value(valued.outcome, valued.plies) for valued in analysis.moves}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._board)
        return str(self._board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _known(self, agent: str) -> str:
        if agent not in self._colors:
            raise KeyError(f"the agent must be {' or '.join(self._colors)}, not {quoted(agent)}")
        return agent

    def _first_board(self, options: Mapping[str, Any] | None) -> Board:
        if options is not None and not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {quoted(options)}")
        board = self._start.copy()
        if options and options.get("fen") is not None:
            board.set_fen(options["fen"])
        return _unfinished(board)

    def _remove_agent(self, action: int | None) -> None:
        self._was_dead_step(action)
        # Nobody can play on alone, so a game that was cut short for one agent is for the other too.
        for agent in self.agents:
            if not self.terminations[agent]:
                self.truncations[agent] = True
            self.agent_selection = agent

    def _move_of(self, action: int | None) -> Move:
        moves = self.action_moves()
        number = None if action is None else operator.index(action)
        if number is None or number not in moves:
            raise ValueError(
                f"action {quoted(number)} is not legal on {self._board!r}, where the mask has {list(moves)}"
            )
        return moves[number]

    def _pass_turn(self) -> None:
        board = self._board
        if AGENTS[board.turn] not in self._colors and not board.is_game_over():
            board.push(self._engine.play(board, level=self._opponent, seed=self._random.getrandbits(64)).move)
        ending = board.outcome()
        winner = ending and ending.winner
        scores = {} if winner is None else {winner: 1, not winner: -1}
        self.rewards = {agent: scores.get(color, 0) for agent, color in self._colors.items()}
        if ending is not None:
            self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
        self.agent_selection = AGENTS[board.turn] if self._opponent is None else self.agents[0]
        if self.render_mode == "human":
            self.render()


def env(
    variant: str | None = None,
    *,
    fen: str | None = None,
    opponent: int | None = None,
    side: bool = WHITE,
    render_mode: str | None = None,
    **house_rules: Unpack[HouseRules],
) -> raw_env:
    """A raw_env that says so if it is used before its reset."""
    game = raw_env(variant, fen=fen, opponent=opponent, side=side, render_mode=render_mode, **house_rules)
    # The wrapper passes on every public name.
    return cast(raw_env, OrderEnforcingWrapper(game))
