"""Exports made and read without a table, and forged ones."""

import io
import json
from hashlib import sha256

import msgspec

from bot.store.records import Game, Record
from bot.store.upgrades import VERSION
from bot.table.exporting import plain_files
from bot.table.importing import read_export


def files_of(encounter, atlas, log):
    return plain_files(Game(1, 1, 1, Record((1,)), encounter, atlas), lambda: log)


def exported(encounter, atlas, log):
    return files_of(encounter, atlas, log)["encounter.json"]


def imported(data):
    opening, log = read_export(io.BytesIO(data))
    return opening, list(log)


def signed(game, version=VERSION):
    checksum = sha256(msgspec.json.encode(game, order="sorted")).hexdigest()
    envelope = {"format": "floe-encounter", "version": version, "checksum": checksum, "game": game}
    return json.dumps(envelope).encode()
