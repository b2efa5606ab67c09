"""A large cycle in floats, by sparse LU."""

import numpy as np
from scipy.sparse import csc_array
from scipy.sparse.linalg import splu

_TOLERANCE = 1e-11


def solve_sparse(
    inner: list[dict[int, float]], leaks: list[float], columns: list[list[float]], transposed: bool
) -> list[list[float]] | None:
    """The solutions, or None if the cycle is left too rarely for them to be trusted."""
    rows: list[int] = []
    places: list[int] = []
    entries: list[float] = []
    for at, row in enumerate(inner):
        rows += [at] * (len(row) + 1)
        places += at, *row
        entries += -sum(row.values(), leaks[at]), *row.values()
    matrix = -csc_array((entries, (rows, places)), shape=(len(inner), len(inner)))
    try:
        # The diagonal dominates, so it makes safe pivots, and no solution can come out negative.
        factors = splu(matrix, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
    except RuntimeError:
        return None
    # Every state leaves the cycle in the end: how far that is from 1 measures the error.
    if not np.abs(factors.solve(np.array(leaks, float)) - 1).max() < _TOLERANCE:
        return None
    solved = factors.solve(np.array(columns, float).T, "T" if transposed else "N")
    answer: list[list[float]] = solved.T.tolist()
    return answer
