"""ChessQuito as a PettingZoo environment. It needs the extra `chessquito[pettingzoo]`."""

import operator
import random
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, SupportsIndex, Unpack, cast

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note('Install chessquito with its extra "pettingzoo".')
    raise

from . import BLACK, WHITE, Board, Engine, Move, Rules, Value, _native
from ._native import quoted
from ._rules import HouseRules

__all__ = ["env", "raw_env"]

AGENTS = {WHITE: "player_0", BLACK: "player_1"}

Observation = dict[str, NDArray[np.int8]]
Opponent = int | Callable[[Observation], SupportsIndex]


def _observe(board: Board, color: bool) -> Observation:
    planes, mask = _native.observe(board, color)
    return {"observation": planes, "action_mask": mask}


def _new_action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(_observe(Board(), WHITE)["action_mask"]))


def _new_observation_space(rules: Rules) -> spaces.Space[Any]:
    # The empty board has the whole countdown, and every other plane is at most 1.
    empty = _observe(Board(quiet_limit=rules.quiet_limit), WHITE)
    most = {name: np.maximum(array, 1) for name, array in empty.items()}
    return spaces.Dict({name: spaces.Box(0, array, dtype=np.int8) for name, array in most.items()})


def _move_of(action: SupportsIndex | None, board: Board, name: str) -> Move:
    moves = _native.action_moves(board)
    number = None if action is None else operator.index(action)
    if number is None or number not in moves:
        raise ValueError(f"{name} {quoted(number)} is not legal on {board!r}, where the mask has {list(moves)}")
    return moves[number]


def _unfinished(board: Board) -> Board:
    if ending := board.outcome():
        raise ValueError(f"no game can start from {board.fen()}: it is over, by {ending.reason}")
    return board


class raw_env(AECEnv[str, Observation, int | None]):
    """An action is 16 * role + square: "this piece goes to that square", for drops and moves alike.

    With opponent, the only agent is the one on side. The other is the engine at that level, or a
    function from an observation to an action.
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
        opponent: Opponent | None = None,
        side: bool = WHITE,
        render_mode: str | None = None,
        **house_rules: Unpack[HouseRules],
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be ansi, human or None, not {quoted(render_mode)}")
        if side not in (WHITE, BLACK):
            raise ValueError(f"side must be chessquito.WHITE or chessquito.BLACK, not {quoted(side)}")
        is_level = isinstance(opponent, Integral) and opponent in range(21)
        if not (opponent is None or is_level or callable(opponent)):
            raise ValueError(f"opponent must be a level from 0 to 20, or a function, not {quoted(opponent)}")
        self.render_mode = render_mode
        self._start = _unfinished(Board(variant, fen, **house_rules))
        self._board = self._start.copy()
        self._opponent, self._engine, self._random = opponent, Engine(), random.Random()
        self._colors = {agent: color for color, agent in AGENTS.items() if opponent is None or color == side}
        self.possible_agents = list(self._colors)
        self.action_spaces = {agent: _new_action_space() for agent in self._colors}
        self.observation_spaces = {agent: _new_observation_space(self._start.rules) for agent in self._colors}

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
        self._let_opponent_play(board)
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
        board = self._board.copy()
        board.push(_move_of(action, board, "action"))
        self._let_opponent_play(board)
        self._board = board
        self._pass_turn()

    def observe(self, agent: str) -> Observation:
        return _observe(self._board, self._colors[self._known(agent)])

    def action_moves(self) -> dict[int, Move]:
        """The move of each legal action."""
        return _native.action_moves(self._board)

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

    def _let_opponent_play(self, board: Board) -> None:
        if AGENTS[board.turn] in self._colors or board.is_game_over():
            return
        if callable(self._opponent):
            board.push(_move_of(self._opponent(_observe(board, board.turn)), board, "the opponent's action"))
        else:
            board.push(self._engine.play(board, level=self._opponent, seed=self._random.getrandbits(64)).move)

    def _pass_turn(self) -> None:
        board = self._board
        ending = board.outcome()
        winner = None if ending is None else ending.winner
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
    opponent: Opponent | None = None,
    side: bool = WHITE,
    render_mode: str | None = None,
    **house_rules: Unpack[HouseRules],
) -> raw_env:
    """A raw_env that says so if it is used before its reset."""
    game = raw_env(variant, fen=fen, opponent=opponent, side=side, render_mode=render_mode, **house_rules)
    # The wrapper passes on every public name.
    return cast(raw_env, OrderEnforcingWrapper(game))
