"""Who may use a command or press a button: who is a GM here, and who may act for whom."""

from bot.parsing.names import matches, quoted
from bot.rules.model.actions import Action, Affect, CreatureAction, Join, Teleport
from bot.rules.model.creature import Creature, Luck, Side
from bot.rules.model.errors import RefusedError, RuleError, Why, require
from bot.rules.world import turns
from bot.store.records import Game
from bot.table.name_lookup import by_id, known_to, named

PARTY = ("party", "all", "everyone")
FOES = ("foes", "enemies")


def require_gm(game: Game, user: int) -> None:
    if user not in game.record.gms:
        raise RefusedError(
            "Only this encounter's GM can do that. They can make you a co-GM with /gm share, "
            "and someone with Manage Server can use /server takeover."
        )


def commanded_by(game: Game, user: int) -> list[Creature]:
    return [one for one in known_to(game, user) if user in game.record.gms or one.owner == user]


def party_of(game: Game, user: int) -> list[Creature]:
    """A player's own creatures. For a GM, the players' and their allies."""
    return [one for one in commanded_by(game, user) if one.in_party and not one.is_object]


def is_party(game: Game, user: int, name: str | None) -> bool:
    return _is_group(game, user, name, PARTY)


def includes_foes(game: Game, user: int, names: str | None) -> bool:
    return any(_is_group(game, user, name, FOES) for name in (names or "").split(","))


def _is_group(game: Game, user: int, name: str | None, words: tuple[str, ...]) -> bool:
    wanted = (name or "").strip().casefold()
    return wanted in words and all(one.name.casefold() != wanted for one in known_to(game, user))


def default_actor(game: Game, user: int) -> Creature:
    """Whoever's turn it is, or the user's first creature that can act, or a GM's only choice."""
    commanded, in_turn = commanded_by(game, user), turns.whose_turn(game.encounter)
    if in_turn and in_turn in commanded:
        return in_turn
    if own := [one for one in commanded if one.owner == user]:
        return next((one for one in own if one.can_act), own[0])
    if len(commanded) == 1:
        return commanded[0]
    if commanded:
        raise RefusedError(f"Say who with the creature option, such as creature:{commanded[0].name}.")
    way_in = "/gm add" if user in game.record.gms else "/join"
    raise RefusedError(f"You have no creature in this encounter yet. Bring one with {way_in}.")


def actor(game: Game, user: int, which: str | int | None) -> Creature:
    """By name, by id, or the obvious one."""
    if which is None:
        return default_actor(game, user)
    creature = named(game, user, which) if isinstance(which, str) else by_id(game, user, which)
    if user not in game.record.gms and creature.owner != user:
        raise RefusedError(
            f"{creature.name} is not yours to act for. Act for your own creature (/join brings one), "
            "or ask the GM to hand it over with /gm edit."
        )
    return creature


def actors(game: Game, user: int, names: str | None) -> list[Creature]:
    """One creature or several, the user's whole party, or a GM's foes."""
    if is_party(game, user, names) and user not in game.record.gms:
        return party_of(game, user) or [default_actor(game, user)]
    if names is None:
        return [default_actor(game, user)]
    return [actor(game, user, one.id) for one in creatures_named(game, user, names)]


def creatures_named(game: Game, user: int, names: str, *, with_dead_foes: bool = False) -> list[Creature]:
    """Whoever is meant by "Ana", "Ana, Cy", "party" or "foes", whether or not the user commands them."""
    known, found = known_to(game, user), dict[int, Creature]()
    is_one_name = matches(names, [one.name for one in known]) or not names.strip(", ")
    for name in [names] if is_one_name else filter(str.strip, names.split(",")):
        if is_party(game, user, name):
            group = [one for one in known if one.in_party and not one.is_object]
        elif _is_group(game, user, name, FOES):
            group = [one for one in known if one.side is Side.FOE and (one.in_play or with_dead_foes)]
        else:
            group = [named(game, user, name)]
        if not group:
            raise RefusedError(f"There is nobody here for {quoted(name)} to mean. Give a creature's name.")
        found |= {one.id: one for one in group}
    return list(found.values())


def steered_by(game: Game, user: int, rider: Creature) -> Creature:
    """A rider's move is its mount's, and a team's is its leader's, if the user commands that too."""
    steered, ahead, commanded = rider, rider, commanded_by(game, user)
    while next_ahead := game.encounter.find(ahead.carrier or ahead.puller):
        ahead = next_ahead
        steered = ahead if ahead in commanded and not ahead.is_object else steered
    return steered


def require_may_take(game: Game, user: int, action: Action) -> None:
    """The one check on every action, by its type. A GM may act for anyone, out of turn, with a typed die."""
    if user in game.record.gms:
        return
    if isinstance(action, CreatureAction):
        creatures = [actor(game, user, one) for one in action.creatures]
        for creature in creatures[:1] if isinstance(action, Teleport) else creatures:  # Only the caster acts.
            _require_turn_and_dice(game, user, creature, action.luck)
    elif isinstance(action, Affect):
        _require_friends(game, user, action)
    elif not (isinstance(action, Join) and action.owner == user):
        require_gm(game, user)


def _require_friends(game: Game, user: int, action: Affect) -> None:
    if not action.creatures:
        raise RefusedError(
            "Say who has it, with the on option. Without that it is a clock, which only the GM sets."
        )
    for creature in (by_id(game, user, one) for one in action.creatures):
        if not creature.in_party:
            raise RefusedError(f"{creature.name} is a foe, and only the GM puts effects on foes.")


def _require_turn_and_dice(game: Game, user: int, creature: Creature, luck: Luck) -> None:
    require(luck.die is None or game.encounter.rulings.real_dice, Why.NO_REAL_DICE)
    first, order = turns.whose_turn(game.encounter), turns.in_order(game.encounter)
    if first and first.owner != user and (creature.turn.done or order.index(first) < order.index(creature)):
        raise RuleError(Why.NOT_ITS_TURN, who=first.name)
    require(not (game.encounter.rulings.initiative and creature.turn.done), Why.TURN_OVER, who=creature.name)
