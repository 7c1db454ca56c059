import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import arviz as az
import numpy as np
import pytest
import taquin


def taxicab(boards):
    """The plain energy."""
    _, height, width = boards.shape
    homes = np.where(boards == 0, height * width, boards) - 1
    rows, columns = np.indices((height, width))
    distances = abs(homes // width - rows) + abs(homes % width - columns)
    return np.where(boards == 0, distances / (height + width), distances).sum(axis=(1, 2))


def misplaced(boards):
    goal = np.roll(np.arange(boards[0].size), -1).reshape(boards[0].shape)
    return ((boards != goal) & (boards != 0)).sum(axis=(1, 2))


@pytest.mark.parametrize(
    "design",
    [
        {"size": "3x3", "steps": 30_000, "chains": 4},
        {"size": "4x4", "steps": 1001, "chains": 7, "burn_in": 0},
        {"size": "3x2", "steps": 9000, "thin": 3, "chains": 3, "method": "walk"},
        {"size": "2x2", "steps": 501, "chains": 2, "method": "walk", "history": 1},
        {"size": "3x3", "steps": 20_000, "thin": 4, "chains": 5, "method": "tempering"},
        {"size": "5x5", "steps": 5000, "chains": 2, "energy": "fitted"},
        {"size": "4x4", "steps": 9, "chains": 30},
    ],
    ids=str,
)
def test_diagnostics_are_those_of_arviz(design):
    draws = taquin.sample(**design, seed=3)
    energies = draws.energies
    assert energies.shape == draws.accepted.shape == (design["chains"], design["steps"] // design.get("thin", 1))
    assert draws.r_hat == pytest.approx(az.rhat(energies), rel=1e-9)
    assert draws.ess_bulk == pytest.approx(az.ess(energies, method="bulk"), rel=1e-6)
    assert draws.ess_tail == pytest.approx(az.ess(energies, method="tail", prob=(0.05, 0.95)), rel=1e-6)
    assert draws.se_energy == pytest.approx(float(np.squeeze(az.mcse(energies, method="mean"))), rel=1e-6)
    assert (draws.mean_energy, draws.acceptance_rate) == pytest.approx((energies.mean(), draws.accepted.mean()))
    deviations = [chain - chain.mean() for chain in energies if chain.min() < chain.max()]
    for lag in (1, 5):
        products = [chain[lag:] @ chain[:-lag] / (chain @ chain) for chain in deviations]
        assert draws.autocorrelation[lag] == pytest.approx(np.mean(products), abs=1e-9)


def test_boards_energies_and_acceptances_agree():
    draws = taquin.sample(size="4x3", steps=500, chains=20, boards=True, seed=1)
    assert draws.boards.shape == (20, 500, 3, 4)
    assert draws.energies.ravel() == pytest.approx(taxicab(draws.boards.reshape(-1, 3, 4)))
    assert (draws.accepted[:, 1:] == (np.diff(draws.boards, axis=1) != 0).any(axis=(2, 3))).all()
    assert draws.to_pandas().groupby("chain").energy.mean().tolist() == pytest.approx(draws.energies.mean(axis=1))


def test_a_function_gets_all_chains_at_once_and_is_sampled_exactly():
    shapes = set()

    def energy(boards):
        shapes.add(boards.shape)
        return 0.5 * misplaced(boards)

    draws = taquin.sample(size="3x2", energy=energy, steps=8000, chains=256, seed=1)
    every = np.array(list(itertools.permutations(range(6)))).reshape(-1, 2, 3)
    energies = 0.5 * misplaced(every[taquin.distances(every) >= 0])
    exact = np.average(energies, weights=np.exp(-energies))
    assert shapes == {(256, 2, 3)} and abs(draws.mean_energy - exact) < 4 * draws.se_energy < 0.05
    assert taquin.analyze(size="3x2", energy=energy).mean_energy == pytest.approx(exact)


def test_a_function_serves_solve_and_experiment():
    board = "1 2 3 4/5 6 0 8/9 11 7 12/13 10 14 15"
    assert taquin.solve(board, method="metropolis", energy=taxicab, seed=1) == taquin.solve(
        board, method="metropolis", seed=1
    )
    assert taquin.check(board, taquin.solve(board, method="tempering", energy=taxicab, seed=1))
    energies = [misplaced, lambda boards: 2 * misplaced(boards), lambda boards: 0 * misplaced(boards), "plain"]
    report = taquin.experiment(size="2x2", energy=energies, trials=2000, seed=1)
    assert [arm["name"].split("=")[1] for arm in report.arms] == ["misplaced", "#1", "#2", "plain"]
    for arm, energy in zip(report.arms, energies, strict=True):
        assert abs(arm["mean_steps"] - taquin.analyze(size="2x2", energy=energy).mean_steps) < 4 * arm["se_steps"]
    assert "<svg" in report._repr_html_()


@pytest.mark.parametrize(
    "call",
    [
        lambda energy: taquin.sample(size=3, energy=energy),
        lambda energy: taquin.solve("8 6 7/2 5 4/3 0 1", method="metropolis", energy=energy),
        lambda energy: taquin.experiment(size=3, energy=energy),
        lambda energy: taquin.analyze(size="3x2", energy=energy),
    ],
)
def test_a_faulty_function_gives_its_own_exception_or_names_the_fault(call):
    with pytest.raises(ZeroDivisionError):
        call(lambda boards: 1 / 0)
    for energy, words in [
        (lambda boards: boards.sum(), "one number for each board"),
        (lambda boards: None, "NoneType"),
        (lambda boards: np.full(len(boards), np.inf), "finite"),
    ]:
        with pytest.raises(taquin.InvalidInput, match=words):
            call(energy)


def test_trials_of_a_function_are_not_stored(tmp_path):
    with pytest.raises(taquin.InvalidInput, match="function"):
        taquin.experiment(size=2, energy=misplaced, results=tmp_path / "run")
    with ThreadPoolExecutor(1) as executor, pytest.raises(taquin.InvalidInput, match="function"):
        taquin.experiment(size=2, energy=misplaced, executor=executor)
    assert not list(tmp_path.iterdir())


def test_a_sample_too_large_for_memory_is_refused():
    with pytest.raises(taquin.LimitReached, match="raise thin"):
        taquin.sample(size=3, steps=10**12, chains=1000)


def test_samples_and_analyses_pickle_and_save_their_plots(tmp_path):
    for number, result in enumerate(
        [taquin.sample(size="3x2", steps=2000, seed=1), taquin.analyze(size="3x2", beta=1)]
    ):
        copy = pickle.loads(pickle.dumps(result))
        assert (str(copy), copy.plots(), copy.mean_energy) == (str(result), result.plots(), result.mean_energy)
        assert len(copy.plots()) >= 3
        copy.save(tmp_path / f"{number}.png")


def test_a_list_of_sizes_is_a_sweep_and_two_numbers_are_one_size():
    def sizes(size):
        return [arm["size"] for arm in taquin.experiment(size=size, trials=5).arms]

    assert sizes((3, 2)) == sizes([3, 2]) == ["3x2"]
    assert sizes(["2x2", "3x3"]) == sizes(range(2, 4)) == sizes([(2, 2), (3, 3)]) == ["2x2", "3x3"]
