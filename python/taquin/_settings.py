"""Puts the library's settings into the help of the functions that take them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from . import _core

Function = TypeVar("Function", bound=Callable[..., Any])


def _line(name: str, meaning: str, default: str, choices: list[str]) -> str:
    values = "True or False; " if choices == ["on", "off"] else f"one of {', '.join(choices)}; " if choices else ""
    return f"    {name}\n        {meaning} ({values}default: {default})"


def takes_settings(operation: str) -> Callable[[Function], Function]:
    """Adds the settings of an operation to a function's docstring. They are its `**options`."""

    def document(function: Function) -> Function:
        lines = [_line(*setting) for setting in _core.describe_settings(operation)]
        function.__doc__ = "\n".join([(function.__doc__ or "").rstrip(), "", "    Settings, as keywords:", "", *lines])
        return function

    return document
