"""Prints CP-SAT's errors, bound and seconds for tetrominoes on a target, within a time limit."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model

Cells = frozenset[tuple[int, int]]


def tetrominoes() -> set[Cells]:
    shapes = {frozenset({(0, 0)})}
    for _ in range(3):
        grown = (
            shape | {(x + dx, y + dy)}
            for shape in shapes
            for x, y in shape
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            if (x + dx, y + dy) not in shape
        )
        shapes = {moved(it, -min(x for x, _ in it), -min(y for _, y in it)) for it in grown}
    return shapes


def moved(shape: Cells, right: int, down: int) -> Cells:
    return frozenset((x + right, y + down) for x, y in shape)


def gainful_placements(rows: list[str]) -> Iterator[tuple[Cells, int]]:
    width, height = len(rows[0]), len(rows)
    for shape in sorted(tetrominoes(), key=sorted):
        for down, right in product(range(height), range(width)):
            cells = moved(shape, right, down)
            if all(x < width and y < height for x, y in cells):
                gain = sum(1 if rows[y][x] == "1" else -1 for x, y in cells)
                if gain > 0:
                    yield cells, gain


def main() -> None:
    rows = Path(sys.argv[1]).read_text().split()
    model = cp_model.CpModel()
    on_cell, gains = defaultdict(list), []
    for cells, gain in gainful_placements(rows):
        is_laid = model.new_bool_var("")
        gains.append(gain * is_laid)
        for cell in cells:
            on_cell[cell].append(is_laid)
    for rivals in on_cell.values():
        model.add_at_most_one(rivals)
    model.minimize("".join(rows).count("1") - sum(gains))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = float(sys.argv[2])
    solver.solve(model)
    print(round(solver.objective_value), round(solver.best_objective_bound), solver.wall_time)


main()
