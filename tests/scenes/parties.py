"""Two scripted parties that play a ready scene through the rules, knowing only what players know."""

from bot.rules.model import actions as do
from bot.rules.model.creature import Pace
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import SQUARE_FEET, Area, feet_between, line, outward
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import IS_LAND, Terrain
from bot.rules.movement.goals import beside
from bot.rules.reducer import apply
from bot.rules.world import footing, teams, turns
from bot.rules.world.visibility import players_sight
from bot.scenes.staging import stage
from bot.sheets.presets import ADVENTURERS

MOST_ROUNDS = 40


def company(seed, size):
    """The ready adventurers take turns, by the seed."""
    sheets = list(ADVENTURERS.values())
    return [sheets[(seed + place) % len(sheets)] for place in range(size)]


class Reckless:
    """Goes straight for the ward and straight for safety, on its feet, and heeds no creak."""

    def __init__(self, script, seed, sheets):
        self.encounter, self.atlas, _ = stage(script, seed)
        self.taken = []
        for owner, sheet in enumerate(sheets, 1):
            self.attempt(do.Join(sheet, owner))
        party = [one for one in self.encounter.creatures if one.owner]
        self.party = [one.id for one in sorted(party, key=self.fitness, reverse=True)]

    def fitness(self, one):
        """The fittest of those who can lift the ward fetches it."""
        return one.size >= self.ward.size, one.sheet.speed, one.sheet.climb

    def play(self):
        while not self.encounter.plot.ending and self.encounter.round <= MOST_ROUNDS:
            for who in self.party:
                self.take_turn(who)
            round_now = self.encounter.round
            while self.encounter.round == round_now and self.attempt(do.EndRound()):
                pass
        return self.encounter.plot.ending

    def attempt(self, action):
        if self.encounter.plot.ending:
            return False
        try:
            self.encounter, _ = apply(self.encounter, self.atlas, action)
        except RuleError:
            return False
        self.taken.append(action)
        return True

    def act(self, who, verb, target=None):
        return self.attempt(do.Act((who,), verb, target))

    def find(self, who):
        return self.encounter.find(who)

    @property
    def ward(self):
        return self.find(self.encounter.plot.ward)

    @property
    def sight(self):
        return players_sight(self.encounter, self.atlas)

    def can_move(self, who):
        me = self.find(who)
        return me.can_act and (turns.actions_left(me) or me.turn.feet_left >= 2 * SQUARE_FEET)

    def take_turn(self, who):
        if self.find(who).in_water:
            self.get_out(who)
        for _ in range(3):  # To the ward, taking it up, and on.
            if self.find(who).in_water or not self.can_move(who) or not self.advance(who):
                break

    def get_out(self, who):
        for _ in range(2):
            if self.find(who).in_water and not (self.act(who, "climb") or self.act(who, "swim")):
                self.act(who, "chop")

    def advance(self, who):
        """True if there may be more to do this round."""
        me, ward = self.find(who), self.ward
        if who == self.party[0] and who not in (ward.carrier, ward.puller):
            if self.take_up(who):
                return True
            goal = ward.at if self.is_in_crevasse(ward) else beside(me, ward)
        else:
            goal = self.refuge(me)
        if goal != me.at:
            self.travel(who, goal)
        return goal != me.at and self.find(who).at == goal

    def take_up(self, who):
        return self.act(who, "hitch" if self.ward.size.span > 1 else "carry", self.ward.id)

    def is_in_crevasse(self, creature):
        return self.sight.chart.cell(creature.at).terrain == Terrain.CREVASSE

    def refuge(self, me):
        """The nearest safe land. A hauler goes on until its load is ashore too."""
        chart, safety = self.sight.chart, self.encounter.plot.safety
        land = chart.search(me.at, lambda cells: IS_LAND[cells["terrain"]])
        safe = (at for at in land if safety.covers(Area.at(at)))
        if teams.towed_by(self.encounter, me):
            safe = (at for at in safe if at.x == safety.right - 1)
        return next(safe)

    def travel(self, who, goal):
        for _ in range(6):
            me = self.find(who)
            if me.at == goal or me.in_water or not self.can_move(who):
                return
            is_stopped = me.order and me.order.halted and me.order.goal == goal
            if not ((is_stopped and self.act(who, "continue")) or self.move(who, goal)):
                return

    def move(self, who, goal, pace=Pace.WALK):
        return self.attempt(do.Move((who,), goal, pace))


class Sensible(Reckless):
    """Lies flat where the ice creaks, never rests a load there, throws ropes, and fixes one to climb."""

    def take_turn(self, who):
        if self.find(who).is_afoot:
            self.rescue(who)
        super().take_turn(who)
        if self.find(who).is_afoot:
            self.act(who, "stop")
            if self.is_doubtful(self.find(who)):
                self.act(who, "prone")

    def rescue(self, who):
        for friend in map(self.find, self.party):
            if friend.in_water and not self.act(who, "throw", friend.id):
                self.act(who, "haul", friend.id)
        if not any(self.find(one).in_water for one in self.party):
            self.act(who, "untie")

    def is_doubtful(self, creature):
        """Whether its ice has creaked under such a load, is fragile, or was gauged too thin."""
        cells = footing.cells_under(self.sight.chart, creature)
        too_thin = footing.sizes_over(cells, creature.size)
        return too_thin or any(cell.fragile or 0 < cell.creaked <= creature.size for cell in cells)

    def travel(self, who, goal):
        me = self.find(who)
        if isinstance(self.encounter.site, Berg):
            self.climb(who, goal)
        elif teams.towed_by(self.encounter, me):
            self.haul(who, goal)
        else:
            super().travel(who, goal)

    def haul(self, who, goal):
        """One action forward, with the other kept to pull the load off ice that creaks."""
        while self.can_move(who) and (me := self.find(who)).at != goal:
            is_first_action = me.turn.actions_used + (me.turn.feet_left < 2 * SQUARE_FEET) <= 1
            if not (is_first_action or footing.heard_creaking(self.sight.chart, self.ward)):
                return
            if not self.move(who, line(me.at, goal, 1)[0]) or self.find(who).at == me.at:
                return

    def climb(self, who, goal):
        me = self.find(who)
        if self.is_in_crevasse(self.ward) and not self.encounter.fixed_ropes:
            chart = self.sight.chart
            lips = [at for at in outward(goal, 2) if IS_LAND[chart.cell(at).terrain]]
            lip = min(lips, key=lambda at: (feet_between(at, goal), feet_between(at, me.at)))
            super().travel(who, lip)
            if self.find(who).at == lip:
                self.act(who, "fix")
        else:
            super().travel(who, goal)
