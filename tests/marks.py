"""Keeping `make test` short."""

import pytest


def mostly_slow(values, quick=1):
    """Parameters of which only the first few run in `make test`."""
    values = list(values)
    return [*values[:quick], *(pytest.param(value, marks=pytest.mark.slow) for value in values[quick:])]
