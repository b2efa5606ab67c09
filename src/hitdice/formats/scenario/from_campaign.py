"""A campaign's creatures and stores, as the lab takes them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.scenario.creatures import Spec
from hitdice.formats.scenario.file import Scenario
from hitdice.formats.scenario.sheet_notes import without_bookkeeping
from hitdice.rules.adventure import spoils
from hitdice.rules.core import Common, Creature, House, Ongoing, Pack, Sheet, Side, Task, World
from hitdice.rules.core.clock import may_rise
from hitdice.rules.fight.at_table import position_of
from hitdice.rules.fight.circumstances import PARTY, SIDES, is_present
from hitdice.rules.fight.encounters import Encounter, encounter_named
from hitdice.rules.fight.failed_saves import FailedSave, failures
from hitdice.rules.fight.left_behind import LeftBehind
from hitdice.rules.fight.lineup import Lineup
from hitdice.rules.fight.quivers import with_quivers_filled, with_usual_quiver
from hitdice.solvers.fight.fighters import afresh
from hitdice.solvers.scenario import Fight, Fighter, Fresh, UnderWay

_NEW_FIGHT = (
    "Someone has to be made afresh, so this is not the fight under way: it is a new one, with "
    "everyone in full health, and without the dead and the fled."
)
_RECOUNTED = "With a head count given, the monsters that have been met are all made afresh."


def prepared_for_odds(world: World, scenario: Scenario, encounter: str) -> World:
    """Ready for a new fight; or, for the one under way, without the party's dead."""
    if not (fight := world.first(Lineup)) or not is_under_way(scenario, world, encounter):
        return with_quivers_filled(world)
    lost = {each.name for each in position_of(world).sides[PARTY] if _is_dead_for_good(each)}
    order = tuple(each for each in fight.order if each.name not in lost)
    record = replace(fight.party, fallen=max(0, fight.party.fallen - len(lost)), left_out=len(lost))
    return world.swap(fight, fight.but(order=order, party=record))


def _is_dead_for_good(creature: Creature) -> bool:
    return not (creature.alive or failures(creature) or may_rise(creature))


def only_those_asked_about(world: World, scenario: Scenario, encounter: str) -> World:
    """For a stranger: whoever a question takes from the campaign, and no other secret."""
    names: set[str] = set()
    ongoing: list[Ongoing] = []
    if is_under_way(scenario, world, encounter):
        names = {each.name for side in position_of(world).sides for each in side}
        waiting = (each for each in world.ongoing if isinstance(each, Task | FailedSave))
        ongoing = [*world.all(Lineup), *(e for e in waiting if names.issuperset(e.names))]
    else:
        if scenario.party is None:
            names |= {each.name for each in party_in(world, world.house)}
        else:
            world = world.but(stores=Pack())
        if scenario.kind == "party" and not encounter:
            names |= {each.name for each in foes_in(world, world.house, "")}
    saved = []
    if encounter:
        saved = [_shared_encounter(encounter_named(world, encounter), world)]
    creatures = (replace(e, sheet=_shared(e)) for e in world.creatures if e.name in names)
    return world.but(creatures=tuple(creatures), ongoing=(*ongoing, *saved))


def _shared_encounter(saved: Encounter, world: World) -> Encounter:
    present, unmet = saved.as_they_stand(world)
    troops = (replace(e, sheet=_shared(Fresh(e.sheet, e.rules(world))), met=0) for e in unmet)
    return Encounter(
        name=saved.name,
        troops=tuple(troops),
        left_behind=tuple(LeftBehind(e.but(sheet=_shared(e)), world.clock) for e in present),
        surprised=saved.surprised,
        distance=saved.distance,
    )


def _shared(fighter: Fighter) -> Sheet:
    """With only those notes that an answer names as left out."""
    return replace(without_bookkeeping(fighter).sheet, about="")


def party_in(world: World, house: House) -> list[Spec]:
    alive = [each for each in world.party if each.alive]
    if not alive:
        raise Refused("The campaign has nobody alive in its party; `add` someone.")
    return [Spec(_under(house, world, each), "party", count="") for each in alive]


def foes_in(world: World, house: House, encounter: str, recounted: bool = False) -> list[Spec]:
    """Those of a saved encounter, or else those on the table.

    recounted: A head count is to be changed, which only troops made afresh can have.
    """
    if encounter:
        saved = encounter_named(world, encounter)
        met, troops = saved.as_they_stand(world)
        if not (met or troops):
            raise Refused(saved.barred or f"{saved.name} has no monsters to fight.")
        known = [Spec(_under(house, world, e), "foes", count="") for e in met]
        unmet = [
            Spec(_under(house, world, Fresh(e.sheet, e.rules(world))), "foes", e.count, e.hp)
            for e in troops
        ]
        return [*(_by_kind(known) if recounted else known), *unmet]
    present = [each for each in world.creatures if each.sheet.side == "foes" and not each.out]
    if not present:
        raise Refused("No foes are on the table; name a scenario, or a saved --encounter.")
    return [Spec(_under(house, world, each), "foes", count="") for each in present]


def _by_kind(specs: Sequence[Spec]) -> Iterator[Spec]:
    kinds: dict[str, list[Fighter]] = {}
    for each in specs:
        kinds.setdefault(each.fighter.sheet.kind, []).append(each.fighter)
    for name, alike in kinds.items():
        fresh = Fresh(replace(alike[0].sheet, name=name, group="", hp=None), alike[0].rules)
        hp = ",".join(str(each.sheet.hp) for each in alike if each.sheet.hp)
        yield Spec(fresh, "foes", str(len(alike)), hp).noting(_RECOUNTED)


def _under(house: House, world: World, fighter: Fighter) -> Fighter:
    """As it stands if the rules being tried have its health system, and otherwise afresh."""
    rules = house.rules("" if fighter.rules.name == world.house.own.name else fighter.rules.name)
    if rules == fighter.rules:
        return fighter
    if isinstance(fighter, Creature) and type(rules.health) is type(fighter.system):
        return rules.health.carry_over(fighter, rules)
    return replace(afresh(fighter), rules=rules)


def stock_of(world: World) -> Pack:
    """The party's stores, but for coin."""
    coins = world.rules[Common].coins
    return Pack(tuple(each for each in world.stores.items if each.name not in coins))


def after_shopping(world: World) -> World:
    """A career sets out from town, where those who count their shots buy more."""
    return world.put(*map(with_usual_quiver, world.party))


def is_under_way(scenario: Scenario, world: World, encounter: str) -> bool:
    """Whether the question is about the fight that is being played at the table."""
    is_the_tables = scenario.party is None and scenario.kind == "party" and not encounter
    return is_the_tables and world.first(Lineup) is not None


def fighting_in(world: World, house: House, side: Side) -> list[Spec]:
    """One side of the fight at the table, in marching order, its fallen and fled included."""
    members = position_of(world).sides[SIDES.index(side)]
    return [Spec(_under(house, world, each), side, count="") for each in members]


def starting_again(specs: Sequence[Spec], world: World) -> list[Spec]:
    """Those of the fight at the table who are neither out nor gone, all made afresh."""
    everyone = (each for side in position_of(world).sides for each in side)
    left = {each.name for each in everyone if is_present(each) and not each.out}
    again = []
    for spec in (each for each in specs if each.name in left):
        again.append(replace(spec, fighter=afresh(spec.fighter)).noting(_NEW_FIGHT))
    return again


def from_this_moment(fight: Fight, world: World, given: frozenset[str]) -> Fight:
    if settled := given & {"initiative", "surprise", "distance"}:
        raise Refused(f"The fight is under way, so its {min(settled)} is settled.")
    position = position_of(world)
    return replace(fight, under_way=UnderWay(position.records, position.order, position.waiting))


def going_on(world: World, for_career: bool) -> Iterator[str]:
    """What would bear on the party's next days, though no creature holds it."""
    living = {each.name for each in world.party if each.alive}
    yield from (e.left_out for e in world.ongoing if e.left_out and living.intersection(e.names))
    if for_career and (spoils.treasure_worth(world) or spoils.defeated(world)):
        yield "the XP that `home` has yet to award"
