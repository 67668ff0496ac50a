"""What Floe 1.0.0 stored, read without any of today's code."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec import msgpack, to_builtins

HERE = Path(__file__).parent
# The games of 1.0.0-games.db.gz, by id. Those with a file of the same name were exported as they stand.
GAMES = ("lake", "berg", "piece", "river", "imported", "growler", "rescue", "ropes", "paused", "held")
EXPORTED = [name for name in GAMES if (HERE / f"1.0.0-{name}.json").exists()]
SERVER, GM = 1456074443980800014, 1456074443980800020


def unpack_database(path):
    path.write_bytes(gzip.decompress((HERE / "1.0.0-games.db.gz").read_bytes()))
    return path


def rows(path, sql, *parameters):
    """Stored values are decoded as JSON would give them."""
    with closing(sqlite3.connect(path)) as connection:
        return [tuple(map(decoded, row)) for row in connection.execute(sql, parameters)]


def decoded(value):
    if isinstance(value, bytes):
        return to_builtins(msgpack.decode(value), str_keys=True)
    return json.loads(value) if isinstance(value, str) and value.startswith("{") else value
