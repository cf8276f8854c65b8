"""Prints the most dominoes that fit a target, and the seconds that SciPy's maximum_flow takes."""

import sys
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow


def main() -> None:
    rows = Path(sys.argv[1]).read_text().split()
    cells = np.pad([[mark == "1" for mark in row] for row in rows], 1)
    is_even = np.indices(cells.shape).sum(axis=0) % 2 == 0
    black, white = np.flatnonzero(cells & is_even), np.flatnonzero(cells & ~is_even)
    source, sink = cells.size, cells.size + 1
    edges = [(np.full_like(black, source), black), (white, np.full_like(white, sink))]
    for step in (1, -1, cells.shape[1], -cells.shape[1]):
        linked = black[cells.flat[black + step]]
        edges.append((linked, linked + step))
    tails, heads = (np.concatenate(ends).astype(np.int32) for ends in zip(*edges, strict=True))
    graph = csr_array((np.ones_like(tails), (tails, heads)), shape=(sink + 1, sink + 1))
    started = time.perf_counter()
    flow = maximum_flow(graph, source, sink)
    print(flow.flow_value, time.perf_counter() - started)


main()
