"""Reading a breath weapon."""

import re

from hitdice.formats.statlines.power_reading import ELEMENTS, Evidence, Power, first, has, joined
from hitdice.formats.statlines.printed_dice import ROLL, amount, notation

_TOLD_OF = (
    r"breath (?:weapon|attack)|\b(?:its|their|fiery|flaming|fire|frost|icy) breath"
    r"|\bbreathe?s? (?:out |forth )?(?:an? |shards|gas|fire|cold|frost|flame|acid|lightning)"
)
_NO_WEAPON = re.compile(
    r"(?:vs\.?|versus|against) (?:dragon )?breath(?: weapon)?"
    r"|(?:catch|regain|hold|recover|get)\w* \w+ breath",
    re.I,
)
_VIGOUR = r"(?:current|remaining|its|dragon's) (?:\w+ )?hit points"
_HARMLESS = r"petrif|to stone|sleep|paraly|no damage|blind|fear|stun|slow|unable to (?:move|act)"
_HALVED = r"\d (?:hit )?points of damage|damage in half|half damage|damage,? halved|for half"
_A_DAY = r"\b(once|twice|thrice|\w+(?= times)|\d(?=/day))(?: times)?(?: per | a | each |/)day"


def breath(evidence: Evidence) -> Power | None:
    """Only one that deals damage is a power."""
    listed = [each for each in evidence.extras if has(r"\bbreath", f"{each.name} {each.note}")]
    titled = evidence.headed(r"(?<!hold )(?<!holds )\bbreath(?:es?)?\b(?! water| air| under)")
    said = [each for each in evidence.statements if has(_TOLD_OF, _NO_WEAPON.sub("", each.text))]
    is_dragon = has(r"dragon\b", evidence.name)
    if is_dragon:
        said += evidence.saying(r"\bspits? ")
    sources = list(dict.fromkeys((*titled, *said)))
    printed = " ".join(f"{each.name} {each.note or ''}" for each in listed)
    text = f"{printed}. {joined(evidence.with_sequels(sources))}"
    dice = next((each.damage for each in listed if each.damage), "") or _damage_dice(text)
    # What else is said of breath may be of its kin's.
    headings = " ".join(each.heading for each in titled)
    kind = _kind(f"{printed} {headings}") or _kind(joined(titled)) or _kind(text)
    by_vigour = has(_VIGOUR, text)
    is_harmful = dice or by_vigour or has(r"(?<!no )damage", text)
    is_described = evidence.is_described or any(not each.is_item for each in sources)
    is_likely = (kind or is_dragon or not is_described) and not has(_HARMLESS, text)
    is_named = listed or titled
    if is_named:
        is_weapon = is_harmful or is_likely
    else:
        is_dragons = is_dragon and (is_harmful or kind)
        is_weapon = bool(sources) and (dice or by_vigour or is_dragons or has(_HALVED, text))
    if not is_weapon:
        return None
    if has(r"per (?:HD|hit di)|each (?:of its )?hit di", text) and (
        each := re.fullmatch(r"(\d+)d(\d+)", dice)
    ):
        dice = f"{int(each[1]) * evidence.hit_dice}d{each[2]}"
    daily = first(_A_DAY, f"{headings} {text}").lower()
    times = {"once": "1", "twice": "2", "thrice": "3"}.get(daily) or (daily and amount(daily)) or ""
    told = {
        "it deals the breather's vigour": dice or by_vigour,
        "it is fire": kind,
        "how often": times,
    }
    defaults = ", and ".join(words for words, given in told.items() if not given)
    options = {"": "" if by_vigour and not listed else dice, "of": kind, "times": times}
    is_sure = is_named and (dice or by_vigour or listed)
    is_avoided = has(r"\bsav[^.;]*\b(?:to avoid|negates)", text) and not has(r"\bhal[fv]", text)
    note = "a save avoids all of its breath" if is_avoided else ""
    return Power("breath", options, sources, defaults, not is_sure, note)


def _kind(text: str) -> str:
    element = next((name for name, each in ELEMENTS.items() if has(each, text)), "")
    return element or first(r"\b(steam|gas|poison)", text).lower()


def _damage_dice(text: str) -> str:
    for roll in ROLL.finditer(text):
        near = text[max(0, roll.start() - 12) : roll.end() + 30]
        if has(r"damage|\(|save|breath" if roll["dice"] else "damage", near):
            return notation(roll) or ""
    return ""
