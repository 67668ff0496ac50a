import logging

import pytest

from tests.club import open_club


@pytest.fixture
async def club(tmp_path, caplog):
    """A fault that the bot only logs still fails the test."""
    async with open_club(tmp_path / "floe.sqlite3") as club:
        yield club
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, errors[0].getMessage()
