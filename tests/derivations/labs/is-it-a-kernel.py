import numpy as np

from probkernel import Linear


def matching_pair(rng):
    A = rng.uniform(0, 2 * np.pi)
    return {"A": A, "B": A + rng.uniform(0, 0.5), "k": lambda s, t: float(np.cos(s - t) > 0.85)}


def repaired(rng):
    start, theta = rng.uniform(0, np.pi, size=2)
    x, y = ([np.cos(angle), np.sin(angle)] for angle in (start, start + theta))
    p = int(rng.integers(1, 10))
    return {"x": x, "y": y, "theta": theta, "p": p, "k": ((1 + Linear()) / 2) ** p}
