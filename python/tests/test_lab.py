import doctest
import inspect
import math
import os
import pickle
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import taquin
from distributed import Client, LocalCluster


def test_a_report_has_its_trials_as_a_table_and_draws_itself(tmp_path):
    arms = [{"name": "=plain", "method": "walk"}, {"history": [1, 2]}]
    report = taquin.experiment(size="3x2", arms=arms, trials=300, seed=1)
    means = report.to_pandas().groupby("arm").steps.mean()
    assert [means[arm["name"]] for arm in report.arms] == pytest.approx([arm["mean_steps"] for arm in report.arms])
    copy = pickle.loads(pickle.dumps(report))
    assert copy == report != taquin.experiment(size="3x2", arms=arms, trials=300, seed=2)
    assert "<svg" in copy._repr_html_() and "Welch" in str(copy)
    copy.save(tmp_path / "plots.png")
    with pytest.raises(taquin.FileError):
        report.save(tmp_path / "plots.png")


def test_a_results_file_is_resumed(tmp_path):
    first, again = (taquin.experiment(size=2, trials=50, results=tmp_path / "r") for _ in range(2))
    assert first == again


def test_analysis_gives_numbers_of_any_size():
    assert taquin.analyze(size="3x2", history=1).mean_steps == pytest.approx(412.199673)
    assert taquin.analyze(size="3x2", history=3).mean_steps == math.inf
    assert taquin.analyze(size=50, history=1).states == math.factorial(2500) // 2


def test_a_tuned_energy_can_be_used_at_once(tmp_path):
    energy = taquin.tune("3x2", time_limit=1, output=tmp_path / "e.toml")
    report = taquin.experiment(size="3x2", energy=["plain", energy], seed=1)
    assert report.arms[1]["mean_steps"] < report.arms[0]["mean_steps"]
    assert taquin.analyze(size="3x2", energy=tmp_path / "e.toml") == taquin.analyze(size="3x2", energy=energy)


def test_an_executor_reports_a_bad_row_by_its_own_number():
    boards = taquin.scramble(3, 500, array=True)
    boards[400, 0, 0] = 99
    with ThreadPoolExecutor(2) as executor, pytest.raises(taquin.InvalidInput, match="row 400"):
        taquin.distances(boards, executor=executor)


def test_dask_gives_the_same_results_though_a_worker_is_killed():
    design = {"size": 3, "history": [0, 1], "trials": 3000, "seed": 5}
    boards = taquin.scramble("4x3", 2000, seed=5, array=True)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        victim, pid = next(iter(client.run(os.getpid).items()))
        killed = []

        def kill_midway():
            deadline = time.monotonic() + 60
            while not killed and time.monotonic() < deadline:
                time.sleep(0.001)
                if cluster.scheduler.workers[victim].processing and cluster.scheduler.n_tasks >= 40:
                    os.kill(pid, signal.SIGKILL)
                    killed.append(pid)

        killer = threading.Thread(target=kill_midway)
        killer.start()
        report = taquin.experiment(**design, executor=client.get_executor(), tasks=40)
        killer.join()
        assert killed and report == taquin.experiment(**design)
        assert (taquin.distances(boards, executor=client.get_executor()) == taquin.distances(boards)).all()


def test_everything_public_has_a_docstring():
    named = [getattr(taquin, name) for name in taquin.__all__ if not name.isupper()]
    members = []
    for each in filter(inspect.isclass, named):
        members += [member for name, member in vars(each).items() if not name.startswith("_")]
    assert [each for each in named + members if not each.__doc__] == []


def test_the_manual_shows_what_is_printed():
    outcome = doctest.testfile(str(Path(__file__).parents[2] / "docs/python.md"), module_relative=False)
    assert outcome.attempted > 3 and outcome.failed == 0


@pytest.mark.parametrize(("page", "count"), [("python.md", 5), ("sampling.md", 2)])
def test_the_manuals_examples_run(tmp_path, monkeypatch, page, count):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs" / page).read_text(), re.DOTALL)
    names = {"__name__": "__main__"}
    for example in examples:
        exec(example, names)
    assert len(examples) >= count


def test_a_task_keeps_within_its_dask_workers_limit():
    cluster = LocalCluster(
        n_workers=1, threads_per_worker=1, memory_limit="400MB", host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        before = client.run(os.getpid)
        report = taquin.experiment(size="4x4", method="bfs", trials=1, seed=1, executor=client.get_executor())
        assert report.arms[0]["limit"] == 1 and client.run(os.getpid) == before


def test_tasks_that_run_together_share_the_memory():
    design = {"size": 4, "method": "bfs", "trials": 4, "seed": 1, "memory": "40MB"}
    with ThreadPoolExecutor(4) as executor:
        shared = taquin.experiment(**design, executor=executor, tasks=4)
    assert shared == taquin.experiment(**{**design, "memory": "10MB"}, threads=1)
