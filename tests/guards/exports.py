"""Exports made without a table, and forged ones."""

import json
from hashlib import sha256

import msgspec

from bot.store.records import Game, Record
from bot.table.export_import import export_json


def exported(encounter, atlas, log):
    return export_json(Game(1, 1, 1, Record((1,)), encounter, atlas), log)


def signed(game):
    checksum = sha256(msgspec.json.encode(game, order="sorted")).hexdigest()
    return json.dumps({"format": "floe-encounter", "version": 1, "checksum": checksum, "game": game}).encode()
