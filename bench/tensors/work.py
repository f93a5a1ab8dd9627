"""Runs the task that is named, and prints a checksum and its seconds. work.eigs is the same in EigenScript."""
import sys
from time import perf_counter

import numpy as np

BATCH, INPUTS, HIDDEN, CLASSES, STEPS, RATE = 64, 64, 128, 10, 5000, 0.05


def matrix(rows, columns, scale):
    return (scale * (np.arange(rows * columns) ** 2 % 1009 / 1009 - 0.5)).reshape(rows, columns)


def fastest(work):
    a = matrix(1024, 1024, 1)
    best = float("inf")
    for _ in range(20):
        start = perf_counter()
        result = work(a)
        best = min(best, perf_counter() - start)
    return np.linalg.norm(result), best


def train():
    x, w1, w2 = matrix(BATCH, INPUTS, 2), matrix(INPUTS, HIDDEN, 0.3), matrix(HIDDEN, CLASSES, 0.3)
    b1, b2, rows = np.zeros(HIDDEN), np.zeros(CLASSES), np.arange(BATCH)
    classes = rows % CLASSES
    start = perf_counter()
    for _ in range(STEPS):
        hidden = np.maximum(x @ w1 + b1, 0)
        scores = hidden @ w2 + b2
        slopes = np.exp(scores - scores.max(axis=1, keepdims=True))
        slopes /= slopes.sum(axis=1, keepdims=True)
        slopes[rows, classes] -= 1
        slopes /= BATCH
        back = (slopes @ w2.T) * (hidden > 0)
        w2 -= RATE * (hidden.T @ slopes)
        b2 -= RATE * slopes.sum(axis=0)
        w1 -= RATE * (x.T @ back)
        b1 -= RATE * back.sum(axis=0)
    return np.linalg.norm(w1), perf_counter() - start


TASKS = {
    "matmul": lambda: fastest(lambda a: a @ a),
    "elementwise": lambda: fastest(lambda a: np.maximum(a * a + np.exp(a), 0)),
    # NumPy has no tape, so both are held against gradients that are written out.
    "network": train,
    "autograd": train,
}
print(*TASKS[sys.argv[1]]())
