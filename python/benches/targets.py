"""Times the installed package against its targets, for the benchmark suite `python`.

The last rows need `pip install slidingpuzzle==0.1.5`, and are left out without it.
"""

import importlib.util
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import taquin


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def row(work: str, measured: str, target: str) -> None:
    print(f"| {work} | {measured} | {target} |", flush=True)


def main() -> None:
    timing = "import numpy, time; t = time.perf_counter(); import taquin; print(time.perf_counter() - t)"
    imports = [float(subprocess.check_output([sys.executable, "-c", timing])) for _ in range(7)]
    row("`import taquin`, beyond NumPy", f"{statistics.median(imports) * 1e3:.1f} ms", "30 ms")

    lists = [board.tolist() for board in taquin.scramble(3, 20_000)]
    each = seconds(lambda: [taquin.solve(board) for board in lists], 3) / len(lists)
    row("One `solve` of a 3x3 board, given as lists", f"{each * 1e6:.1f} µs", "20 µs")
    million = taquin.scramble(3, 1_000_000, array=True)
    row("`distances` of a million 3x3 boards", f"{seconds(lambda: taquin.distances(million), 3):.3f} s", "0.2 s")

    each = seconds(lambda: taquin.sample(size=3, steps=1_000_000, chains=16), 3)
    row("`sample` of 16 chains of a million draws, 3x3", f"{each:.2f} s", "")
    cells = np.arange(16)
    homes = (cells[:, None] - 1) % 16
    distance = abs(homes // 4 - cells // 4) + abs(homes % 4 - cells % 4)

    def taxicab(boards: np.ndarray) -> np.ndarray:
        return distance[boards.reshape(-1, 16), cells].sum(axis=1)

    each = seconds(lambda: taquin.sample(size=4, energy=taxicab, steps=5000, burn_in=0, chains=1000), 3)
    row("A NumPy energy on 4x4, over 1,000 chains", f"{5 / each:.1f} million steps/s", "5 million")

    taquin.build_tables(4)
    boards = taquin.scramble(4, 100_000, array=True)
    with tempfile.NamedTemporaryFile("w") as file:
        print(*(" ".join(map(str, board.ravel())) for board in boards), sep="\n", file=file, flush=True)
        command = [sys.executable, "-m", "taquin", "solve", file.name, "--moves", "none"]
        theirs = seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))
    ours = seconds(lambda: taquin.distances(boards))
    row(f"`distances` of {len(boards):,} 4x4 boards", f"{ours:.1f} s; the command line {theirs:.1f} s", "within 10%")

    if importlib.util.find_spec("slidingpuzzle"):
        import slidingpuzzle

        def race(work: str, boards: list[taquin.Board], target: str, **options: str) -> None:
            rows = [slidingpuzzle.from_rows(*board.tolist()) for board in boards]
            heuristic = slidingpuzzle.linear_conflict_distance
            theirs = [seconds(partial(slidingpuzzle.search, board, "a*", heuristic=heuristic)) for board in rows]
            ours = [seconds(partial(taquin.solve, board, **options), 5) for board in boards]
            total, least = sum(theirs), min(slow / fast for slow, fast in zip(theirs, ours, strict=True))
            row(
                work,
                f"{total / sum(ours):,.0f}x `slidingpuzzle`'s {total:.2f} s; at least {least:,.0f}x on each",
                target,
            )

        hardest = [taquin.Board("8 6 7/2 5 4/3 0 1")]
        race("A* with linear conflict on 3x3", hardest, "100x", method="astar", heuristic="linear-conflict")
        for count, distance in ((10, 30), (3, 36)):
            race(f"{count} 4x4 boards {distance} moves out", taquin.scramble(4, count, distance=distance), "1,000x")


if __name__ == "__main__":
    main()
