"""What every rulebook stands on: creatures, the health protocol, the clock and the registers."""

from hitdice.forms.durations import DAY, HOUR, MINUTE, WEEK, Duration
from hitdice.forms.fields import Among, Args, Field, Form
from hitdice.forms.values import Count, Positive, Roll
from hitdice.rules.core.actions import ACTIONS, Action, ActionCall, Outcome, action, action_named
from hitdice.rules.core.advantage import EVEN, Edge
from hitdice.rules.core.blow import Blow, Guard, RolledBy
from hitdice.rules.core.carried_items import BANDAGES, RATIONS, SUPPLIES, Item, Pack, money
from hitdice.rules.core.choices import ADVISED, ASKED, CHOICES, choice, decide, habit
from hitdice.rules.core.clock import age, due, end_rest, live, pass_time
from hitdice.rules.core.common_tables import (
    ABILITIES,
    Ability,
    Bands,
    CharacterClass,
    Common,
    Kind,
    TableRules,
    band,
)
from hitdice.rules.core.creature import Attempt, Condition, Creature, Group, Status, living
from hitdice.rules.core.damage import attack_once, die, guard_of, strike, strike_all, suffer, swing
from hitdice.rules.core.default_rolls import dangers, weapon_named
from hitdice.rules.core.effect import Effect, land
from hitdice.rules.core.health import Health, Pace, Rest, Spent, create
from hitdice.rules.core.move import EVERYONE, Move, moves_of
from hitdice.rules.core.settings import (
    DEFAULT_SYSTEM,
    Data,
    House,
    Rules,
    Settings,
    Variant,
    by_the_book,
    systems,
)
from hitdice.rules.core.sheet import Attack, HitDice, Score, Sheet, Side, read_attacks
from hitdice.rules.core.summary import Gauge, Mark, Panel, Row, Shortcut, Summary
from hitdice.rules.core.task import Task, begin, free_hands, ready, task_of
from hitdice.rules.core.time import counted, date, span
from hitdice.rules.core.trait import Swing, Trait
from hitdice.rules.core.variants import read_variant, settings_of, vary
from hitdice.rules.core.world import Ongoing, World

__all__ = [
    "ABILITIES",
    "ACTIONS",
    "ADVISED",
    "ASKED",
    "BANDAGES",
    "CHOICES",
    "DAY",
    "DEFAULT_SYSTEM",
    "EVEN",
    "EVERYONE",
    "HOUR",
    "MINUTE",
    "RATIONS",
    "SUPPLIES",
    "WEEK",
    "Ability",
    "Action",
    "ActionCall",
    "Among",
    "Args",
    "Attack",
    "Attempt",
    "Bands",
    "Blow",
    "CharacterClass",
    "Common",
    "Condition",
    "Count",
    "Creature",
    "Data",
    "Duration",
    "Edge",
    "Effect",
    "Field",
    "Form",
    "Gauge",
    "Group",
    "Guard",
    "Health",
    "HitDice",
    "House",
    "Item",
    "Kind",
    "Mark",
    "Move",
    "Ongoing",
    "Outcome",
    "Pace",
    "Pack",
    "Panel",
    "Positive",
    "Rest",
    "Roll",
    "RolledBy",
    "Row",
    "Rules",
    "Score",
    "Settings",
    "Sheet",
    "Shortcut",
    "Side",
    "Spent",
    "Status",
    "Summary",
    "Swing",
    "TableRules",
    "Task",
    "Trait",
    "Variant",
    "World",
    "action",
    "action_named",
    "age",
    "attack_once",
    "band",
    "begin",
    "by_the_book",
    "choice",
    "counted",
    "create",
    "dangers",
    "date",
    "decide",
    "die",
    "due",
    "end_rest",
    "free_hands",
    "guard_of",
    "habit",
    "land",
    "live",
    "living",
    "money",
    "moves_of",
    "pass_time",
    "read_attacks",
    "read_variant",
    "ready",
    "settings_of",
    "span",
    "strike",
    "strike_all",
    "suffer",
    "swing",
    "systems",
    "task_of",
    "vary",
    "weapon_named",
]
