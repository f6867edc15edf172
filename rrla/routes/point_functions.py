"""Functions g(X, Y) of one point, whose sample averages each route computes independently."""

from collections.abc import Callable

from rrla.setting.problem import Predictor

type PointFunction[Value] = Callable[[int, int], Value]  # g(x, y)
type AnswerFunction[Value] = Callable[[int, int, int], Value]  # g(x, u, y), to be taken at u = f̂(x)


def bind_predictor[Value](f: Predictor, g: AnswerFunction[Value]) -> PointFunction[Value]:
    return lambda x, y: g(x, f[x], y)
