"""Prints the least price of a saved mosaic's colours, and the seconds that HiGHS takes to prove it.

The pieces are a list of rectangles with prices. Each area of one colour is a program of its own.
"""

import json
import re
import sys
import time
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import label
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import csr_array


def colors_of(mosaic: dict) -> np.ndarray:
    colors = np.full((mosaic["height"], mosaic["width"]), -1)
    for shape, x, y, color in mosaic["placements"]:
        rows = mosaic["shapes"][shape]["drawing"].split("/")
        colors[y : y + len(rows), x : x + len(rows[0])] = color
    return colors


def solve(area: np.ndarray, prices: dict[tuple[int, int], int]) -> tuple[int, float]:
    numbers = np.where(area, area.cumsum().reshape(area.shape) - 1, -1)
    placements, costs = [], []
    for sides, price in prices.items():
        windows = sliding_window_view(numbers, sides).reshape(-1, sides[0] * sides[1])
        fitting = windows[(windows >= 0).all(axis=1)]
        placements += list(fitting)
        costs += [price] * len(fitting)
    cells = np.concatenate(placements)
    columns = np.repeat(np.arange(len(costs)), [len(placement) for placement in placements])
    once = LinearConstraint(csr_array((np.ones(len(cells)), (cells, columns))), 1, 1)
    started = time.perf_counter()
    result = milp(costs, constraints=once, integrality=1, options={"mip_rel_gap": 0})
    if not result.success:
        raise RuntimeError(result.message)
    return round(result.fun), time.perf_counter() - started


def main() -> None:
    colors = colors_of(json.loads(Path(sys.argv[1]).read_text()))
    prices = {}
    for width, height, price in re.findall(r"(\d+)x(\d+)@(\d+)", sys.argv[2]):
        prices[int(width), int(height)] = prices[int(height), int(width)] = int(price)
    results = []
    for color in np.unique(colors):
        areas, count = label(colors == color)
        results += [solve(areas == area, prices) for area in range(1, count + 1)]
    print(sum(price for price, _ in results), f"{sum(seconds for _, seconds in results):.1f}")


main()
