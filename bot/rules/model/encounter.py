"""The whole state of a game, apart from terrain that nobody has changed."""

from typing import Annotated

from msgspec import Meta, Struct, field, msgpack
from msgspec.structs import replace

from bot.rules.model.creature import Creature, Effects
from bot.rules.model.dice import Dice
from bot.rules.model.grid import Direction, Square
from bot.rules.model.plot import Plot
from bot.rules.model.position import Count
from bot.rules.model.sites import Piece, Site

MOST_SEEN = 150
MOST_HIDDEN = 50
MOST_CREATURES = MOST_SEEN + MOST_HIDDEN
MOST_EDITED_CHUNKS = 400
MOST_FIXED_ROPES = 100
ROUND_SECONDS = 6

Temperature = Annotated[int, Meta(ge=-150, le=140)]


class Rulings(Struct, frozen=True, omit_defaults=True):
    """The rulings that a GM can change."""

    first_size_penalty: bool = True
    test_crossed_ice: bool = False
    fragile_rounds: Annotated[int, Meta(ge=0, le=10_000)] = 0  # 0 lasts until the GM refreezes it.
    dark_water: bool = True
    cold_resistance: bool = True
    slow_ice: bool = True
    hidden_crevasses: bool = True
    open_rolls: bool = False
    real_dice: bool = False
    initiative: bool = False


class Rope(Struct):
    holder: int
    end: int
    tied: bool


class Encounter(Struct):
    site: Site
    dice: Dice
    round: Annotated[int, Meta(ge=1, le=10**9)] = 1
    seconds: Count = 0
    rulings: Rulings = field(default_factory=Rulings)
    creatures: Annotated[list[Creature], Meta(max_length=MOST_CREATURES)] = []
    ropes: list[Rope] = []
    fixed_ropes: Annotated[list[Square], Meta(max_length=MOST_FIXED_ROPES)] = []  # Where each one's piton is.
    clocks: Effects = []
    edits: dict[int, bytes] = {}  # Changed chunks, packed, by chunk key.
    found: list[int] = []  # The crevasses, by feature, that are no longer hidden.
    features_painted: Annotated[int, Meta(ge=0, le=10**6)] = 0
    temperature: Temperature = 30
    survival_until: Count = 0  # The second at which the next Survival check against the weather is due.
    heading: Direction = Direction.S
    spotting: Count | None = None  # Secret: the spotting distance, once rolled.
    piece: Piece | None = None
    held_open: bool = False  # A creak put off the end of this round, which happens only once.
    plot: Plot | None = None
    ended: bool = False
    told: dict[str, Count] = {}  # How often the players have been told of each kind of recurring event.

    def find(self, creature_id: int | None) -> Creature | None:
        if creature_id is None:
            return None
        return next((creature for creature in self.creatures if creature.id == creature_id), None)

    def copy(self) -> Encounter:
        return replace(_DECODER.decode(msgpack.encode(replace(self, edits={}))), edits=dict(self.edits))


_DECODER = msgpack.Decoder(Encounter)
