"""`device="gpu"`. Set TAQUIN_TEST_GPU if the package was built with that feature; a software device will do."""

import multiprocessing
import os

import pytest
import taquin

HAS_GPU = bool(os.environ.get("TAQUIN_TEST_GPU"))
needs_gpu = pytest.mark.skipif(not HAS_GPU, reason="needs a build with the feature gpu")
pytestmark = pytest.mark.filterwarnings("ignore:.*software device:RuntimeWarning")


@pytest.mark.skipif(HAS_GPU, reason="needs a build without the feature gpu")
def test_a_build_without_the_feature_says_so():
    with pytest.raises(taquin.InvalidInput, match="feature `gpu`"):
        taquin.experiment(size=3, device="gpu")


def test_a_search_is_refused():
    with pytest.raises(taquin.InvalidInput, match='method="walk" or method="metropolis"'):
        taquin.solve("1 2/0 3", device="gpu")


@needs_gpu
def test_each_call_gives_the_cpus_results_and_names_the_device():
    walk = {"board": "8 6 7/2 5 4/3 0 1", "method": "walk", "restart_after": 5000, "seed": 4}
    design = {"size": 4, "energy": ["plain", "fitted-4x4"], "seed": 1}
    result, report = taquin.solve(**walk, device="gpu"), taquin.experiment(**design, device="gpu")
    energy = taquin.tune(2, seed=1, device="gpu")
    assert (result, report, energy) == (taquin.solve(**walk), taquin.experiment(**design), taquin.tune(2, seed=1))
    assert result.device == report.device == energy.report.device and "lost" not in result.device
    assert taquin.solve(**walk).device is None


def message_in_child():
    try:
        taquin.experiment(size=2, device="gpu")
    except taquin.InvalidInput as error:
        return str(error)


@needs_gpu
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_is_refused_and_does_not_hang():
    taquin.experiment(size=2, device="gpu")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert "forked" in pool.apply_async(message_in_child).get(timeout=60)
