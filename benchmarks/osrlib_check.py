"""Some B/X fights and the table for turning undead, checked against osrlib.

python benchmarks/osrlib_check.py [--peer PYTHON] [--trials N]

PYTHON is an interpreter that has osrlib, which needs Python 3.14. osrlib plays each fight N times
with its own battle rounds and its own monsters, and hitdice works out the same fight. The run
fails if the party's wins or deaths are over 4 standard errors apart, or if a cell of the table
differs.

Where the rules part, one side is set to the other's way, or the fight keeps clear of the matter:
- osrlib rerolls a tie for initiative, and ours goes to the party. So our sides roll d1000.
- B/X has five saves. Each of our characters has the one number that the fight calls for.
- osrlib's characters name their targets before the round, and so may waste a blow on a sleeper.
  Ours choose as they strike. So the caster of sleep is alone, and names the first monster awake.
- In osrlib a caster who is hurt loses the spell, and ours only waits. So sleep is cast by surprise.
- osrlib's monsters test morale on their own turn, and twice if the first to fall is also half of
  them. Ours test at once, and once. So only a band of four tests morale, and its flight is a win.
- osrlib's pit viper always strikes first, which in a duel is the same as a round's surprise.
"""

import argparse
import json
import subprocess
import sys
from itertools import product
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

HP, STANDARD_ERRORS = 8, 4
LEVELS, COLUMNS = range(1, 15), ("1", "2", "2*", "3", "4", "5", "6", "7-9")
FIGHTER = {"ac": 14, "damage": "1d8"}
MAGIC_USER = {"ac": 10, "damage": "1d4", "spells": ["sleep"], "casting": "at once"}


class Fight(NamedTuple):
    party: tuple[str, ...]
    monster: str
    """osrlib's name for it."""
    sheet: dict
    """The same monster in our terms. osrlib takes only its count and hit points from this."""
    save: int = 20
    initiative: str = "side"
    surprised: str = "neither"


ORC = {"hd": 1, "hp": 4, "ac": 13, "damage": "1d6"}
GHOUL = {"hd": 2, "hp": 9, "ac": 13, "attacks": "2 claw 1d3, bite 1d3"}
VIPER = {"hd": 2, "hp": 9, "ac": 13, "damage": "1d4", "powers": ["poison"]}
FIGHTS = {
    "2 fighters, 3 orcs": Fight(("fighter",) * 2, "orc", ORC | {"count": 3}),
    "2 fighters, 4 orcs who test morale": Fight(
        ("fighter",) * 2, "orc", ORC | {"count": 4, "morale": 6}
    ),
    "a caster of sleep, 9 orcs": Fight(
        ("magic_user",), "orc", ORC | {"count": 9}, surprised="foes"
    ),
    "3 fighters, 2 ghouls": Fight(
        ("fighter",) * 3, "ghoul", GHOUL | {"count": 2, "powers": ["ghoul paralysis"]}, save=14
    ),
    "a fighter, a pit viper": Fight(
        ("fighter",),
        "pit_viper",
        VIPER | {"count": 1},
        save=12,
        initiative="alternate",
        surprised="party",
    ),
}


def peer_fight(fight, seed):
    """Whether the party wins one fight in osrlib, and how many of it die."""
    from osrlib.core.combat import incapacitated
    from osrlib.core.ruleset import Ruleset
    from osrlib.crawl import commands
    from osrlib.crawl.adventure import Adventure, TownSpec
    from osrlib.crawl.battle import start_battle
    from osrlib.crawl.dungeon import DungeonSpec, LevelSpec
    from osrlib.crawl.party import Party
    from osrlib.crawl.session import GameSession

    def do(command):
        if rejections := game.execute(command).rejections:
            sys.exit(f"osrlib refused {command}: {rejections}")

    def declaration(member):
        foes = [e for e in map(game.combatant, group.monster_ids) if not incapacitated(e)]
        weapon = "sword" if member.class_id == "fighter" else "dagger"
        deed = {"action": "attack", "weapon_id": weapon, "targets": (foes[0].id,)}
        if member.memorized_spells:
            deed = {"action": "cast", "spell_id": "sleep", "spell_mode": "hd_budget"}
        return commands.BattleDeclaration(character_id=member.id, target_group_id=group.id, **deed)

    rules, count = Ruleset(formation_width_limit=False), fight.sheet["count"]
    room = LevelSpec(number=1, width=1, height=1, entrance=(0, 0))
    dungeon = DungeonSpec(id="room", name="Room", levels=(room,))
    adventure = Adventure(name="Check", town=TownSpec(name="Town"), dungeons=(dungeon,))
    party = Party(members=[peer_character(each, rules) for each in fight.party])
    game = GameSession.new(party, adventure, seed=seed, ruleset=rules)
    do(commands.EnterDungeon(dungeon_id="room"))
    do(
        commands.SpawnMonsters(
            template_id=fight.monster,
            count_fixed=count,
            hit_points=(fight.sheet["hp"],) * count,
            distance_feet=5,
            stance="hostile",
            aware=True,
            party_aware=True,
        )
    )
    group = game.encounter.groups[0]
    group.morale_ruling = None if "morale" in fight.sheet else 12
    start_battle(game, party_free_round=fight.surprised == "foes")
    members = game.party.members
    while game.battle and not group.fleeing:
        if all(incapacitated(game.combatant(each)) for each in group.monster_ids):
            break
        able = [each for each in members if not incapacitated(each)]
        do(commands.ResolveBattleRound(declarations=tuple(map(declaration, able))))
    living = len(game.party.living_members())
    return living > 0, len(members) - living


def peer_character(kind, rules):
    from osrlib.core.alignment import Alignment
    from osrlib.core.character import create_character
    from osrlib.core.rng import RngStreams
    from osrlib.core.spells import MemorizedSpell

    gear, spells = (["sword", "chainmail"], []) if kind == "fighter" else (["dagger"], ["sleep"])
    made = create_character(
        name=kind,
        class_id=kind,
        alignment=Alignment.LAWFUL,
        ruleset=rules,
        stream=RngStreams(master_seed=1).get("creation"),
        starting_spell_ids=spells,
        purchases=[(each, 1) for each in gear],
        equip_ids=gear,
    ).character
    made.scores = dict.fromkeys(made.scores, 10)
    made.max_hp = made.current_hp = HP
    made.memorized_spells = tuple(MemorizedSpell(spell_id=each) for each in spells)
    return made


def peer(trials):
    from importlib.metadata import version

    from osrlib.data import load_combat_tables

    fights = {}
    for name, fight in FIGHTS.items():
        played = zip(*(peer_fight(fight, seed) for seed in range(trials)), strict=True)
        fights[name] = [(fmean(each), stdev(each) / sqrt(trials)) for each in played]
    rows = load_combat_tables().turning.rows
    cells = [rows[min(n, len(rows)) - 1].cells[column] for n, column in product(LEVELS, COLUMNS)]
    print(json.dumps({"version": version("osrlib"), "fights": fights, "turning": cells}))


def our_fight(fight):
    """The party's wins and deaths, each with its standard error."""
    from hitdice.engine.solve_options import SolveOptions
    from hitdice.formats.scenario.building import stage
    from hitdice.formats.scenario.file import parse_scenario
    from hitdice.solvers.fight import fight_odds

    def lines(keys):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())

    text = lines({"health": "classic", "target": "first", "foes_target": "random"})
    text += lines({"initiative": fight.initiative, "surprise": fight.surprised})
    text += "[rules.table]\n" + lines({"bonuses": "basic", "side_initiative_die": "1d1000"})
    for kind in fight.party:
        sheet = FIGHTER if kind == "fighter" else MAGIC_USER
        text += "[[party]]\n" + lines(sheet | {"hp": HP, "attack": 0, "save": fight.save})
    text += "[[foes]]\n" + lines(fight.sheet)
    answer = fight_odds(stage(parse_scenario(text)).setting, SolveOptions(trials=200_000))
    figures = (answer.headlines[each] for each in ("party", "deaths"))
    return [(each.value, max(each.margins) / 1.96) for each in figures]


def our_cell(level, column):
    """The least roll that turns one of the undead, found by trying each at the table."""
    from hitdice.campaign import perform, read_line
    from hitdice.rules.core import House, World, by_the_book

    world = World(House(by_the_book("classic").variant))
    powers = "undead,paralysis" if column == "2*" else "undead"
    for line in (
        f"add Cleric --class cleric --level {level}",
        f"add Foe --hd {column[0]} --powers {powers}",
    ):
        world = perform(world, read_line(line), seed=1).world
    for roll in range(2, 13):
        order = read_line(f"turn-undead Cleric Foe --rolls {roll},12")
        foe = perform(world, order, seed=1).world["Foe"]
        if not foe.alive:
            return "D"
        if foe.condition("turned"):
            return "T" if roll == 2 else str(roll)
    return "—"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", default=sys.executable, help="a Python that has osrlib")
    parser.add_argument("--trials", type=int, default=4_000, help="of each fight, in osrlib")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_peer:
        peer(args.trials)
        return
    import hitdice.rulebooks  # noqa: F401

    command = [args.peer, __file__, "--as-peer", "--trials", str(args.trials)]
    theirs = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(f"osrlib {theirs['version']}, {args.trials:,} trials a fight; ± is a standard error")
    differing = []
    for name, fight in FIGHTS.items():
        print(name)
        pairs = zip(("wins", "deaths"), our_fight(fight), theirs["fights"][name], strict=True)
        for what, (ours, our_error), (other, error) in pairs:
            print(f"  {what}: ours {ours:.3f} ± {our_error:.3f}, osrlib {other:.3f} ± {error:.3f}")
            if abs(ours - other) > STANDARD_ERRORS * hypot(our_error, error):
                differing.append(f"{name}: {what}")
    cells = dict(zip(product(LEVELS, COLUMNS), theirs["turning"], strict=True))
    wrong = [at for at, cell in cells.items() if our_cell(*at) != cell]
    print(f"turning undead: {len(cells) - len(wrong)} of {len(cells)} cells agree")
    differing += (f"turning {column} HD at level {level}" for level, column in wrong)
    if differing:
        sys.exit(f"The answers differ: {'; '.join(differing)}.")


if __name__ == "__main__":
    main()
