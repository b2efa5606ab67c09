"""How a creature attacks, checks and saves, unless its health system has a way of its own."""

from functools import lru_cache
from typing import Generic, Literal

from hitdice.dice import Dice, Why
from hitdice.errors import Refused
from hitdice.names import fold, look_up, misspelt
from hitdice.rules.core.advantage import Edge
from hitdice.rules.core.blow import Blow, Guard, RolledBy
from hitdice.rules.core.common_tables import ABILITIES, Ability, Common, TableRules, Weapon, band
from hitdice.rules.core.creature import Creature, H
from hitdice.rules.core.settings import Rules, Settings
from hitdice.rules.core.sheet import Attack

Load = Literal["", "laden", "overloaded"]
WEAPON_TAGS = {
    "silver": "silver",
    "silvered": "silver",
    "magic": "magic",
    "flaming": "fire",
    "fire": "fire",
    "flame": "fire",
    "torch": "fire",
    "acid": "acid",
}
"""A word in an attack's name, and the tag that it gives the blow."""
ELEMENTS = ("fire", "cold", "lightning", "acid")
NORMAL = {each: f"normal-{each}" for each in ELEMENTS}
"""The further tag of such harm when it is not magic."""
OF_GHOULS = "ghoul-paralysis"
_TAGS = (
    *WEAPON_TAGS.values(),
    *ELEMENTS,
    *NORMAL.values(),
    *("sleep", "charm", "hold", "poison", "paralysis", OF_GHOULS, "petrification", "drain"),
)
_SPELLINGS = {
    **WEAPON_TAGS,
    **{each: each for each in _TAGS},
    **dict.fromkeys(("paralyzation", "paralysation", "paralysed", "paralyzed"), "paralysis"),
    **dict.fromkeys(("energy-drain", "level-drain"), "drain"),
    "asleep": "sleep",
    "charmed": "charm",
    "petrified": "petrification",
    "electricity": "lightning",
}


@lru_cache(maxsize=1024)
def weapon_named(rules: Rules, name: str) -> tuple[str, Weapon]:
    """A weapon's name in the table and its row; one that is not there is an ordinary one."""
    table = rules[TableRules]
    rows = {fold(key): key for key in table.weapons}
    others = {fold(key): fold(row) for key, row in table.weapon_names.items()}
    plain = "-".join(word for word in fold(name).split("-") if word not in WEAPON_TAGS)
    key = rows.get(fold(name)) or rows.get(plain) or rows.get(others.get(plain, ""))
    if key:
        return key, table.weapons[key]
    return name, Weapon(table.other_weapon, missile=fold(name).endswith(table.other_missiles))


def dangers(rules: Rules) -> dict[str, Ability]:
    """What can be saved against, with the ability it tests. A bare ability is a save too."""
    return rules[TableRules].dangers | {ability: ability for ability in ABILITIES}


class Rolls(Settings, Generic[H], frozen=True):
    """Each roll returns its roller too, because some systems spend or refresh things on a die."""

    def armour_class(self, creature: Creature[H]) -> int:
        common, sheet = creature.rules[Common], creature.sheet
        armour = look_up("armour", sheet.armour, common.armour)
        return armour + (common.shield if sheet.shield else 0) + creature.modifier("dex")

    def attack_bonus(self, creature: Creature[H]) -> int:
        common, hit_dice = creature.rules[Common], creature.hit_dice
        if creature.character_class:
            return band(creature.character_class.attack, creature.sheet.level)
        if creature.is_monster or hit_dice.count:
            return band(common.monster_attack, hit_dice.count + (hit_dice.plus > 0))
        return common.level_zero_attack

    def save_number(self, creature: Creature[H]) -> int:
        if kind := creature.character_class:
            return max(kind.best_save, kind.save - (creature.sheet.level - 1))
        hit_dice = creature.hit_dice
        under_one = hit_dice.count == 1 and hit_dice.plus < 0
        return band(creature.rules[TableRules].monster_saves, hit_dice.count - under_one)

    def initiative(self, creature: Creature[H]) -> int:
        """What it adds to its initiative die."""
        return creature.modifier("dex")

    def movement(self, creature: Creature[H]) -> str:
        speed = creature.sheet.movement
        if speed is None:
            speed = band(creature.rules[TableRules].movement, creature.encumbrance)
        return f"{speed} ft"

    def load(self, creature: Creature[H]) -> Load:
        """What its gear does to it."""
        speeds = creature.rules[TableRules].movement
        speed = band(speeds, creature.encumbrance)
        if creature.sheet.movement is not None or speed == band(speeds, 0):
            return ""
        return "laden" if speed else "overloaded"

    def defence(self, creature: Creature[H], guard: Guard) -> str:
        """What an attacker is up against, in a few words."""
        return f"AC {guard.target}"

    def guard(self, creature: Creature[H], unaware: bool = False) -> Guard:
        """How it is hit."""
        return Guard(creature.ac, creature.sheet.large)

    def weapon_damage(self, creature: Creature[H], attack: Attack, large: bool = False) -> str:
        if attack.damage:
            return attack.damage
        _, weapon = weapon_named(creature.rules, attack.name)
        return (large and weapon.against_large) or weapon.damage

    def to_hit(self, creature: Creature[H], attack: Attack) -> int:
        """Everything that it adds to the d20 of an attack."""
        by_strength = _basic(creature) and not is_missile(creature, attack)
        aim = creature.modifier("str" if by_strength else "dex")
        return creature.attack_bonus + attack.bonus + attack.plus + aim + creature.penalty("attack")

    def blow(self, creature: Creature[H], attack: Attack, guard: Guard, over: int = 0) -> Blow:
        """What a hit deals, when the roll was `over` the target by so much."""
        name, weapon = weapon_named(creature.rules, attack.name)
        force = 0 if _basic(creature) and is_missile(creature, attack) else creature.modifier("str")
        degrees = max(0, over) // guard.degree if guard.degree else 0
        damage = self.weapon_damage(creature, attack, guard.large)
        harms = damage != "0"  # A wight's touch has only its effect.
        return Blow(
            damage,
            bonus=force + attack.plus + degrees * guard.degree_damage if harms else 0,
            least=creature.rules[Common].least_damage if harms else 0,
            by=RolledBy(creature.name, creature.average),
            weapon=name,
            kind=attack.kind or weapon.kind,
            shoddy=attack.shoddy,
            attack=True,
            unaware=guard.unaware,
            missile=is_missile(creature, attack),
            tags=tags_of(attack),
        )

    def swing(
        self, dice: Dice, creature: Creature[H], attack: Attack, guard: Guard, edge: Edge
    ) -> tuple[Creature[H], Blow | None]:
        """Roll to hit. A miss is no blow."""
        need = guard.target - self.to_hit(creature, attack) - edge.modifier
        natural = min(20, max(2, need))
        why = Why("an attack", f"{natural} or more")
        if not (guard.degree or guard.critical):
            hit = dice.check(edge.d20(), at_least=natural, by=creature, why=why)
            return creature, self.blow(creature, attack, guard) if hit else None
        roll = dice.roll(edge.d20(), by=creature, why=why, good="high")
        if roll < natural:
            return creature, None
        blow = self.blow(creature, attack, guard, roll - need)
        # Degrees of success stand in for critical hits.
        if guard.degree or roll < guard.critical:
            return creature, blow
        dice.say(f"{creature}'s hit is critical.", creature)
        return creature, blow.doubled()

    def check(
        self, dice: Dice, creature: Creature[H], ability: Ability, edge: Edge
    ) -> tuple[Creature[H], bool]:
        score = creature.score(ability) + creature.penalty("check") + edge.modifier
        need = min(19, max(1, score))
        why = Why(ability.title(), f"{need} or less")
        return creature, dice.check(edge.d20("low"), at_most=need, by=creature, why=why)

    def save(
        self, dice: Dice, creature: Creature[H], danger: str, edge: Edge
    ) -> tuple[Creature[H], bool]:
        table, kind = creature.rules[TableRules], creature.character_class
        ability = look_up("save", danger, dangers(creature.rules))
        bonus = creature.modifier(ability) + creature.penalty("save") + edge.modifier
        if kind and fold(danger) in map(fold, kind.resists):
            bonus += table.class_save_bonus
        if ability in (creature.sheet.primes or (kind.primes if kind else ())):
            bonus += table.prime_save_bonus
        need = creature.save - bonus
        why = Why(f"a save against {danger}", f"{need} or more")
        return creature, dice.check(edge.d20(), at_least=need, by=creature, why=why)


def _basic(creature: Creature) -> bool:
    return creature.rules[TableRules].bonuses == "basic"


def is_missile(creature: Creature, attack: Attack) -> bool:
    return attack.missile or weapon_named(creature.rules, attack.name)[1].missile


def has_reach(creature: Creature, attack: Attack) -> bool:
    """Whether it strikes from the second rank."""
    return fold(attack.name).endswith(creature.rules[TableRules].reach)


def tag_for(words: str) -> str:
    """The tag that a danger or a condition stands for, such as `drain` for `energy drain`."""
    return _SPELLINGS.get(fold(words), words.lower())


def read_tags(text: str) -> tuple[str, ...]:
    """Those of some harm. Whether an element is normal goes by whether `magic` is among them."""
    words = text.replace(",", " ").split()
    return tuple(read_tag(each).removeprefix("normal-") for each in words if each != "normal")


@lru_cache(maxsize=256)
def read_tag(word: str) -> str:
    """A GM's own tags are welcome, but not one that is nearly a known one."""
    tag = tag_for(word)
    if near := misspelt(tag, _TAGS):
        raise Refused(f"Nothing here is called {word!r}; did you mean {near}?")
    return tag


def tags_of(attack: Attack) -> tuple[str, ...]:
    tags = {WEAPON_TAGS[word] for word in fold(attack.name).split("-") if word in WEAPON_TAGS}
    # A plus that the bonus takes off again is only more damage.
    is_magic = attack.plus > 0 and attack.plus + attack.bonus > 0
    return tuple(sorted(tags | {"magic"} if is_magic else tags))
