"""Reading regeneration."""

from math import floor

from hitdice.dice import parse
from hitdice.formats.statlines.power_reading import (
    ELEMENTS,
    Evidence,
    Power,
    first,
    has,
    joined,
    time_after,
)
from hitdice.formats.statlines.printed_dice import AMOUNT, amount
from hitdice.rules.core.trait import POWERS

_STOPPED_BY = {"fire": rf"{ELEMENTS['fire']}|\bburn|cauteri", "acid": ELEMENTS["acid"]}
_DENIED = r"^(?:it |they )?(?:no|never|cannot|can't|do(?:es)?(?: not|n't)) regenerat\w+$"
_IN_WORDS = {
    "": "how much it heals",
    "delay": "when it starts",
    "unmended": "what it cannot mend",
    "rises": "when it rises",
}


def regeneration(evidence: Evidence) -> Power | None:
    rate = (
        rf"({AMOUNT}) ?(?:hp|hit points?|points?|damage)\b[^.;]{{0,25}}?(?:per|each|every|an?|/) ?"
        r"(?:combat |melee )?round"
    )
    titled = evidence.headed(r"(?<!eye )(?<!limb )(?<!head )\bregenerat|^regen\b")
    said = evidence.saying(r"regenerat")
    said += [
        e for e in evidence.saying(rf"\b(?:regains?|heals?|recovers?) {rate}") if e not in said
    ]
    sources = list(dict.fromkeys((*titled, *said)))
    paragraphs = {each.paragraph for each in sources if not each.is_item}
    about = [e for e in evidence.statements if e in sources or e.paragraph in paragraphs]
    text = ". ".join(f"{each.heading} {each.text}" for each in about)
    points = first(rf"{rate}|({AMOUNT}) ?/ ?r(?:oun)?d|^(\d{{1,2}})$", joined(sources))
    points = points or first(r"regen\w* \(?(\d{1,2})\b(?! ?(?:hp|hit|point))", joined(sources))
    points = (
        points
        or first(rf"(?:regain|heal|recover)[^.]*?{rate}", text)
        or first(rf"({AMOUNT}) ?hp\b", joined(titled))
        or first(rf"(?:each|every) round[^.]*regenerates? ({AMOUNT}) (?:hp|hit)", joined(said))
    )
    is_slow = has(r"(?:per|each|every|an?|/) ?(?:turn|hour|day)", joined(sources)) and not has(
        "round", text
    )
    # One that is described in full may be of a game whose trolls differ.
    is_a_troll = has(r"^(?!.* of ).*\btrolls?$", evidence.name.partition(",")[0])
    is_a_troll = is_a_troll and not evidence.is_described
    is_denied = any(has(_DENIED, each.text) for each in said) and not points
    if (
        is_slow
        or is_denied
        or not (titled or is_a_troll or (said and (points or has("troll", text))))
    ):
        return None
    points = amount(points) or "" if points else ""
    is_rolled = "d" in points
    points = str(floor(parse(points).mean())) if is_rolled else points
    delay = first(rf"({AMOUNT}) rounds after", text)
    spoiled = [name for name, words in _STOPPED_BY.items() if has(words, text)]
    options = {
        "": points if points.isdecimal() and points != "0" else "",
        "delay": (amount(delay) or "") if delay and "d" not in delay else "",
        "unmended": "/".join(spoiled),
        "rises": time_after(
            r"(?:again|rise|disabled|return)\w*\b[^.;]{0,20}?(?:in|for|after)", text
        ),
    }
    defaults = "" if options[""] else _IN_WORDS[""]
    if is_a_troll and not spoiled:
        untold = [key for key, each in options.items() if not each]
        options |= {key: each for key, each in _of_a_troll().items() if key in untold}
        defaults = "as a troll, " + ", and ".join(_IN_WORDS[key] for key in untold)
    is_inferred = not titled or is_rolled or (evidence.is_bare(titled) and not points)
    return Power("regeneration", options, [*sources, *about], defaults, is_inferred)


def _of_a_troll() -> dict[str, str]:
    """The options that the rules give one."""
    options = POWERS["regeneration"].presets["troll regeneration"].split()
    return {key: value for key, _, value in (each.rpartition("=") for each in options)}
