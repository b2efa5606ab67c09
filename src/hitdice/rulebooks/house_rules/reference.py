"""Every registered house rule in words, and which are in force."""

from hitdice.rules.core import Rules
from hitdice.rules.core.powers import house_rules_of
from hitdice.rules.core.trait import HOUSE_RULES
from hitdice.rules.core.wording import summary_of

TITLE = "House rules"
CREDIT = "Unless marked, **borrowed** from common old-school practice."

_NOTES = {
    "cleave": "The fighting classes have it. **Ruling**: the attack that felled is the one that "
    "is made again.",
    "crits": "Everyone has it. **Ruling**: `ostravia`'s extra damage for a good hit counts as its "
    "critical hit. A blow at the helpless has no roll, and so is never one.",
    "splinter": "Anyone with a shield has it, and answers with `--splinter`. **Ruling**: it "
    "stops whatever rides on the blow too. It is no use to the helpless or the fallen, or against "
    "poison or nonlethal damage. **Supplied**: the advice keeps it for a blow that would fell.",
}


def _in_force(rules: Rules) -> str:
    return ", ".join(each.house_rule for each in house_rules_of(rules)) or "none"


def text(rules: Rules) -> str:
    sections = "\n".join(
        f"## {name}\n\n{summary_of(kind)} {_NOTES.get(name, '')}".strip() + "\n"
        for name, kind in HOUSE_RULES.items()
    )
    return f"""\
Each works beside the others and under any health system. `setting house_rules cleave,crits` turns \
them on, and they apply in that order. In force now: {_in_force(rules)}.

{sections}"""


def brief(rules: Rules) -> str:
    listed = "".join(f"- **{name}**: {summary_of(kind)}\n" for name, kind in HOUSE_RULES.items())
    return f"In force: {_in_force(rules)}.\n\n{listed}"
