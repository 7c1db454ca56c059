"""Does one job of the benchmark suite `features`, given as JSON, and prints the seconds that its calls took."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy  # noqa: F401  (loaded before the clock starts, as in any program that uses arrays)
import taquin


def main() -> None:
    job = json.loads(sys.argv[1])
    size, count, options = job["size"], job["count"], job["options"]
    boards, solution = (Path(job[name] or "") for name in ("boards", "solution"))
    calls: dict[str, Callable[[], object]] = {
        "Scramble": lambda: taquin.scramble(size, count, array=True, **options),
        "Check": lambda: all(taquin.check(board, **options) for board in taquin.read_boards(boards)),
        "Replay": lambda: taquin.check(boards, solution, **options),
        "Solve": lambda: taquin.solve_many(boards, **options),
        "Shorten": lambda: taquin.shorten(boards, solution, **options),
        "Experiment": lambda: taquin.experiment(size=size, trials=count, **options),
        "Analyze": lambda: taquin.analyze(size=size, **options),
        "Tune": lambda: taquin.tune(size, **options),
    }
    if call := calls.get(job["feature"]):
        began = time.perf_counter()
        result = call()
        print(time.perf_counter() - began)
        assert result is not False


if __name__ == "__main__":
    main()
