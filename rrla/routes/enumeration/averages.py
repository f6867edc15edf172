"""Moments of an average, over every sample."""

from fractions import Fraction
from functools import lru_cache

from rrla.errors import OutOfReach
from rrla.routes.enumeration import Law, Sample, every_sample, fitted_law, law, mean
from rrla.routes.point_functions import AnswerFunction, PointFunction, bind_predictor
from rrla.setting.problem import Problem

MAX_POINTS = 40_000  # in all the samples, times the number of functions g to be averaged


@lru_cache(maxsize=256)
def _enumerate_sorted_samples(p: Problem, size: int) -> Law[Sample]:
    return law(
        (tuple(sorted(sample)), probability)
        for sample, probability in every_sample(p, size, work=16)
    )


def enumerate_unordered_samples(p: Problem, size: int, functions: int) -> Law[Sample]:
    """Return the law of the sorted sample. `functions` scales the cost estimate."""
    distribution = _enumerate_sorted_samples(p, size)
    if len(distribution) * size * functions > MAX_POINTS:
        raise OutOfReach(f"{len(distribution)} samples are too many to enumerate")
    return distribution


def compute_sample_average(g: PointFunction[Fraction | int], sample: Sample) -> Fraction:
    return Fraction(sum(g(x, y) for x, y in sample), len(sample))


def enumerate_average_moment(
    p: Problem, g: PointFunction[Fraction | int], size: int, functions: int, power: int = 1
) -> Fraction:
    samples = enumerate_unordered_samples(p, size, functions)
    return mean(samples, lambda sample: compute_sample_average(g, sample) ** power)


def enumerate_average_after_training(
    p: Problem, g: AnswerFunction[Fraction], size: int
) -> Fraction:
    return mean(
        fitted_law(p),
        lambda f: enumerate_average_moment(p, bind_predictor(f, g), size, p.class_size),
    )
