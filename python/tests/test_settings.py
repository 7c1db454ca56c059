"""Every setting, in every function: it takes effect, or it is refused. The probes are those of the command line."""

import json
import re
from pathlib import Path

import pytest
import taquin
from taquin import _core

PROBES = json.loads((Path(__file__).parents[2] / "crates/taquin/tests/cli/settings.json").read_text())

# These only repeat a setting, or the clock decides them.
INESSENTIAL = {"name", "seed", "metric", "seconds", "cpu_seconds"}


def essence(answer):
    if hasattr(answer, "to_dict"):
        return essence(answer.to_dict())
    if isinstance(answer, dict):
        return {name: essence(value) for name, value in answer.items() if name not in INESSENTIAL}
    return [essence(item) for item in answer] if isinstance(answer, list) else answer


def audit(**question):
    seen = set()
    taquin.audit(lambda board: seen.add(str(board)) or 0, **question)
    return seen


def sample(**question):
    draws = taquin.sample(**question)
    return [draws.energies.tolist(), draws.boards is None]


FUNCTIONS = {
    "solve": taquin.solve,
    "shorten": taquin.shorten,
    "hint": taquin.hint,
    "check": taquin.check,
    "scramble": taquin.scramble,
    "distances": lambda board, **question: taquin.distances([board], **question).tolist(),
    "audit": audit,
    "experiment": taquin.experiment,
    "sample": sample,
    "analyze": taquin.analyze,
    "tune": lambda **question: taquin.tune(**question).toml,
}


def outcome(operation, question):
    try:
        return essence(FUNCTIONS[operation](**question))
    except (taquin.TaquinError, TypeError) as error:
        return error


@pytest.mark.parametrize("name", PROBES["probes"])
@pytest.mark.parametrize("operation", FUNCTIONS)
def test_a_keyword_takes_effect_or_is_refused(operation, name):
    probe = PROBES["probes"][name]
    taken = {setting[0] for setting in _core.describe_settings(operation)}
    without = {
        **PROBES["operations"][operation],
        **{other: value for other, value in probe.get("with", {}).items() if other in taken},
        **probe.get("in", {}).get(operation, {}),
    }
    found = outcome(operation, {**without, name: probe["value"]})
    expected_error = probe.get("error_in", {}).get(operation, probe.get("error"))

    assert "--" not in str(found) or not isinstance(found, Exception)
    if name not in taken:
        assert isinstance(found, (TypeError, taquin.InvalidInput))
    elif expected_error:
        assert isinstance(found, taquin.InvalidInput) and expected_error in str(found)
    elif operation in probe.get("unseen_in", []):
        assert not isinstance(found, Exception)
    else:
        found_without = outcome(operation, without)
        assert not isinstance(found_without, Exception)
        assert found != found_without
        assert not isinstance(found, Exception) or (name in ("time_limit", "memory") and "expected" not in str(found))


def test_a_functions_help_lists_its_settings():
    assert re.search(r"\n +beta\n +Metropolis: the inverse temperature \(default: 1\)", taquin.solve.__doc__)
    assert "trial_time" in taquin.experiment.__doc__ and "trial_time" not in taquin.solve.__doc__
