"""The two regressions that turn finished games into the computer's weights."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from carcassonne_engine import Game, Move, Outcome, Position, Rules
from carcassonne_engine.computer.claims import claim_of
from carcassonne_engine.computer.evaluation import evaluate
from carcassonne_engine.computer.open_features import fields_after, find_fields, find_prospects
from carcassonne_engine.computer.prospects import SOON_TURNS, EvaluationContext
from carcassonne_engine.computer.weights import (
    STAGES,
    StageWeights,
    TermAmounts,
    Weights,
    between_stages,
)

TRACE_DECAY = 0.8  # the lambda of TD(lambda): how much of an error is passed back each turn
SAMPLE_EVERY = 3  # turns; the features of neighbouring turns are nearly the same
SMOOTHING = 10  # how much harder neighbouring stages are pulled together than towards zero
CHANCE_RIDGE, VALUE_RIDGE = 0.3, 1.5


class PlayedGame(NamedTuple):
    """A base game."""

    players: int
    deck: Sequence[str]
    moves: Sequence[Move]
    regrets: Sequence[Sequence[float]]  # by move and seat: the best move's value less its own

    def replay(self) -> tuple[list[Outcome], Position]:
        game, outcomes = Game.new(Rules(), self.players, self.deck), []
        for move in self.moves:
            outcomes.append(game.position.lay(move.placement).resolve(move.action))
            game = game.after(outcomes[-1])
        return outcomes, game.position


def fit_chances(games: Sequence[PlayedGame], weights: Weights) -> Weights:
    """Logistic regression of whether each unfinished feature was finished: ever, and soon."""
    samples = defaultdict(list)
    for number, game in enumerate(games):
        for kind, turns_left, terms, *labels in _unfinished_features(game, number):
            amounts = [terms.get(name, 0) for name in weights[f"{kind} ever"]]
            samples[kind].append(np.array([turns_left, *labels, *amounts], np.float32))
    fitted = dict(weights)
    for kind, rows in samples.items():
        table = np.array(rows)
        design = _by_stage(table[:, 3:], table[:, 0])
        for group, labels in ((f"{kind} ever", table[:, 1]), (f"{kind} soon", table[:, 2])):
            solution = _logistic(design, labels).reshape(-1, len(STAGES))
            fitted[group] = dict(zip(weights[f"{kind} ever"], solution.tolist(), strict=True))
    return fitted


def fit_values(games: Sequence[PlayedGame], weights: Weights) -> Weights:
    """Least-squares temporal differences: each estimate should be the mean of the next ones."""
    names = [(g, name) for g, terms in weights.items() if not _is_chance(g) for name in terms]
    columns = {name: column for column, name in enumerate(names, 1)}
    matrix = VALUE_RIDGE * _penalty(len(names))
    target = np.zeros(len(matrix))
    for game in games:
        outcomes, end = game.replay()
        values, turns_left = zip(*_values_by_turn(outcomes, weights, columns), strict=True)
        leads = _leads(np.array(values))  # by turn, seat and column
        fixed = np.vstack([leads[:, :, 0], _leads(np.array([end.totals()]))])
        regrets = _leads(np.array([*game.regrets[1:], [0] * game.players]))
        changes = np.diff(fixed, axis=0) + regrets
        age = np.subtract.outer(np.arange(len(leads)), np.arange(len(leads)))
        fading = np.tril(TRACE_DECAY ** np.abs(age))
        for seat in range(game.players):
            design = _by_stage(leads[:, seat, 1:] - leads[:, seat, :1], turns_left)
            traces = fading @ design
            matrix -= traces.T @ np.diff(design, axis=0, append=0)
            target += traces.T @ changes[:, seat]
    fitted = {group: dict(terms) for group, terms in weights.items()}
    solution = np.linalg.solve(matrix, target).reshape(-1, len(STAGES))
    for (group, name), by_stage in zip(names, solution.tolist(), strict=True):
        fitted[group][name] = by_stage
    return fitted


class _GradientWeights(StageWeights):
    """Gives vectors for sums, so that one evaluation shows what each weight is multiplied by.

    Entry 0 is the result with every weight at 0, and each other entry with one weight at 1.
    """

    def __init__(self, weights: Weights, turns_left: float, columns: dict) -> None:
        super().__init__({g: terms for g, terms in weights.items() if _is_chance(g)}, turns_left)
        self.columns = columns

    def weighted_sum(self, group: str, terms: TermAmounts):
        if _is_chance(group):
            return super().weighted_sum(group, terms)
        vector = np.zeros(1 + len(self.columns))
        for name, amount in terms.items():
            vector[self.columns[group, name]] = amount
        return vector


def _values_by_turn(
    outcomes: Sequence[Outcome], weights: Weights, columns: dict
) -> Iterator[tuple]:
    """After each turn: each seat's value as a `_GradientWeights` weighs it, and the turns left."""
    fields = find_fields(outcomes[0].laid.position.board)
    for outcome in outcomes:
        context = EvaluationContext(
            outcome.laid.position, lambda turns: _GradientWeights(weights, turns, columns)
        )
        fields = fields_after(outcome.laid, fields)
        values = evaluate(outcome, context, find_prospects(outcome.board, context), fields)
        yield [np.zeros(1 + len(columns)) + value for value in values], context.turns_left


def _leads(by_turn_and_seat: np.ndarray) -> np.ndarray:
    return by_turn_and_seat - by_turn_and_seat.mean(axis=1, keepdims=True)


def _unfinished_features(game: PlayedGame, number: int) -> Iterator[tuple]:
    outcomes, end = game.replay()
    for turn in range(number % SAMPLE_EVERY, len(outcomes), SAMPLE_EVERY):
        board = outcomes[turn].board
        soon = outcomes[min(turn + game.players * SOON_TURNS, len(outcomes) - 1)].board
        context = EvaluationContext(
            outcomes[turn].laid.position, lambda turns: StageWeights({}, turns)
        )
        for feature, prospect in find_prospects(board, context).items():
            if prospect.possible:
                pieces = board.pieces.get(feature)
                holder = context.holder(claim_of(pieces, game.players)) if pieces else "nobody"
                labels = [b.features[b.root(feature)].complete for b in (end.board, soon)]
                yield prospect.kind, context.turns_left, prospect.finishing_terms(holder), *labels


def _is_chance(group: str) -> bool:
    return group.endswith((" ever", " soon"))


def _by_stage(amounts: np.ndarray, turns_left: Sequence[float]) -> np.ndarray:
    """Share each column out among the stages, as `StageWeights` blends their weights."""
    moments, moment_of_row = np.unique(turns_left, return_inverse=True)
    shares = np.zeros((len(moments), len(STAGES)), amounts.dtype)
    for row, (stage, fraction) in enumerate(map(between_stages, moments)):
        shares[row, stage : stage + 2] = 1 - fraction, fraction
    return (amounts[:, :, None] * shares[moment_of_row, None, :]).reshape(len(amounts), -1)


def _penalty(terms: int) -> np.ndarray:
    """A ridge penalty that also keeps each term's weights close from stage to stage."""
    steps = np.diff(np.eye(len(STAGES)), axis=0)
    return np.kron(np.eye(terms), np.eye(len(STAGES)) + SMOOTHING * steps.T @ steps)


def _logistic(design: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The coefficients of a penalised logistic regression, by Newton's method."""
    penalty = CHANCE_RIDGE * _penalty(design.shape[1] // len(STAGES))
    solution = np.zeros(len(penalty), design.dtype)
    for _ in range(10):
        chances = (1 + np.tanh(design @ solution / 2)) / 2
        curvature = (design.T * (chances * (1 - chances))) @ design + penalty
        solution += np.linalg.solve(curvature, design.T @ (labels - chances) - penalty @ solution)
    return solution
