"""The slash commands and buttons. Each parses its input and calls the table."""

from cogs.buttons import Buttons
from cogs.characters import Characters
from cogs.gm import GameMaster
from cogs.iceberg import Iceberg
from cogs.play import Play
from cogs.presence import Presence
from cogs.scenes import Scenes
from cogs.scheduler import Scheduler
from cogs.server import Server
from cogs.thin_ice import ThinIce

COGS = (ThinIce, Iceberg, Scenes, Play, Characters, GameMaster, Server, Presence, Buttons, Scheduler)
