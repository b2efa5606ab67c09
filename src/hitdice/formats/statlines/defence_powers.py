"""Reading that a monster is undead, and what cannot harm it."""

import re
from collections.abc import Iterator

from hitdice.formats.statlines.description import NO_IMMUNITY, Statement
from hitdice.formats.statlines.partial_defences import is_in_doubt
from hitdice.formats.statlines.power_reading import (
    ALL_MAGIC,
    ELEMENTS,
    Evidence,
    Power,
    first,
    has,
)
from hitdice.rules.core.default_rolls import NORMAL, OF_GHOULS

_OF_THE_MIND = rf"\bmental|\bmind|{ALL_MAGIC}"
_TAGS = ELEMENTS | {
    "sleep": rf"\bsleep|{_OF_THE_MIND}",
    "charm": rf"\bcharm|{_OF_THE_MIND}",
    "hold": rf"\bhold\b|{_OF_THE_MIND}",
    "poison": r"poison|venom|toxin",
    "paralysis": r"paraly",
    "petrification": r"petrif",
    "drain": r"(?:energy|level) drain",
}
_OF_THE_UNDEAD = ("sleep", "charm", "hold", "poison")
_UNDEAD = (
    r"\b(?:as|like|being|as with|common with) (?:all |other |most |an? |any |true )*undead\b"
    r"|\b(?:is|are) (?:[\w-]+,? ){0,5}undead\b(?!-)|^undead\b(?! (?:creatures|monsters|and|or))"
    r"|undead state"
    r"|(?<!The )(?:form|type|kind)s? of undead"
    r"|undead entity|\b(?:these|this) (?:\w+ )?undead|\bturned (?:or \w+ )?(?:as|like"
    r"|by (?:a )?(?:cleric|priest))|(?:can|may) be "
    r"(?-i:Turned)"
)
_NOT_UNDEAD = (
    r"\b(?:not|never|n't|non)\W(?:[\w-]+ ){0,3}undead|(?:against|to|by|for|or|and|from|hunts?"
    r"|affect\w*) "
    r"(?:\w+ )?undead"
    r"|(?:cannot|not|n't) be turned(?!.*undead)|(?:command|control|creat|animat|turn|becom"
    r"|rise)\w* (?:\w+ ){0,3}undead"
)
_SURELY_UNDEAD = (
    r"(?:all|other|usual|special) undead|\b(?:is|are) (?:an? )?(?:\w+(?:ing|less) )?undead\b"
)
_UNDEAD_NAME = (
    r"\b(?:skeleton|zombie|ghoul|ghast|wight|wraith|mumm(?:y|ie)|spectre|specter|vampire|lich"
    r"|ghost|revenant|draugr|banshee)s?$|^undead\b"
)
_IMMUNE = re.compile(
    r"(?:no effect (?:up)?on [\w -]+(?=:)|immun(?:e|ity|ities)(?![\])])(?: to| from)?"
    r"|unaffected by"
    r"|(?:not|n't|cannot be|never) (?:\w+ )?"
    r"(?:affected|harmed|damaged) by"
    r"|(?:no|not (?:take|suffer)(?: any)?) (?:damage|harm) from|unharmed by"
    r"|ignores?(?= \w+ damage)|impervious to|invulnerable to"
    r"|not subject to"
    r"|cannot be(?= (?:charmed|poisoned|paraly|put to sleep|held)))\b:?"
    r"(?P<what>(?:e\.g\.|[^.;])*?)"
    r"(?=$|[.;](?<!e\.)(?<!e\.g\.)|\b(?:but|except|although|though|however|while|other than|only"
    rf"|half|which|because|double|{NO_IMMUNITY})\b"
    r"|, (?:the|an?|this) |(?:,| and)(?: and)?(?: (?:it|they))? (?:also )?(?:takes?|suffers?|are"
    r"|is|can|ha(?:s|ve)|gains?|receives?|saves?|makes?|will|may|do(?:es)?)\b)",
    re.I,
)
_IMMUNE_AFTER = re.compile(
    r"(?P<what>(?:\w+,? ){0,4}(?=\w+ immune$)[\w/-]+|[\w/-]+) (?:resistance/)?immun(?:it|e$)"
    r"|(?P<list>(?:[\w,-]+ ){1,8}?)(?<!but )"
    r"(?:ha(?:s|ve) no effect|(?:do(?:es)?(?: not|n't)|will not|cannot|can't) (?:affect|harm|hurt"
    r"|damage)"
    r"|(?:do(?:es)?|inflicts?|deals?|causes?) (?:\w+ )?no (?:damage|harm))(?: on| to"
    r"| against| upon)?(?: (?:it|them|an?|the|these|this)\b|$|,| and|(?: [a-z]+)? [a-z]+s$)",
    re.I,
)
# What comes before an immunity that is not the monster's own, or is not whole.
_OTHERS = (
    r"\b(?:elves|opponents?|during|victims?|characters?|anyone|those|targets?|wearer|one"
    r"|creatures? (?:that|who|which)|if|unless|not)\b[^,]*$|^an opponent|^during"
    r"|(?:creatures?|limited|partial|\d%|essentially|nearly|largely|grants?|gives?|confers?) $"
)
_AN_ELEMENT = r"(?:fire|cold|heat|flame|lightning)s?\b"
_NORMAL = re.compile(
    r"(?<!magical and )(?<!magic and )(?<!magical or )"
    r"(?:non-?\s?magical|normal|mundane|ordinary|natural) "
    rf"{_AN_ELEMENT}(?:(?:, {_AN_ELEMENT})*,? (?:and|or) {_AN_ELEMENT})?(?! (?:and|or) magic)"
    rf"|{_AN_ELEMENT} \((?:non-?\s?magical|normal)(?! (?:and|or) )",
    re.I,
)
_OF_GHOULS = re.compile(r"ghoul\S* paraly\w+|paraly\w+ (?:\w+ ){1,2}ghouls", re.I)
_ONLY_A_PART = re.compile(r"(?:its|their) own \w+|this \w+|mind[- ]reading", re.I)
_HARM = (
    r"(?:harm|hit|damag|struck|strike|hurt|injur|wound|affect|attack"
    r"|(?:cause|inflict|deal|do) damage)\w*"
)
_WEAPONS = r"\bsilver|(?<!non-)(?<!non)magic(?!al (?:flame|fire))|enchanted|\+\d"
_ONLY_BY = (
    rf"\bonly (?:be |takes? )?{_HARM} (?:\w+ )?(?:by|with|from|via|(?=\+))[^.;]*(?:{_WEAPONS})"
    rf"|{_HARM} only (?:by|with|from)\b[^.;]*(?:{_WEAPONS})"
    rf"|\bonly (?:[\w+]+,? ){{0,4}}(?:{_WEAPONS})[^.;]* (?:(?:can|will|may|are able to) {_HARM}"
    r"|(?:cause|inflict|deal)s? damage)"
    rf"|\bonly (?:[\w+]+,? ){{0,4}}(?:{_WEAPONS})[^.;]{{0,30}}?weapons? [^.;]{{0,20}}?"
    r"\b(?:hit|harm|hurt|damage|affect)s? [a-z]"
    rf"|(?:{_WEAPONS})[^.;]{{0,40}}(?:required|needed|necessary|must be used) to {_HARM}"
    rf"|(?:requires?|needs?) [^.;]{{0,30}}(?:{_WEAPONS})[^.;]{{0,30}} to (?:be )?{_HARM}"
    r"|(?:silver|magic(?:al)?)(?: or \w+)?(?: weapons?)? to[- ]hit"
    r"|\+\d (?:or better )?(?:magic(?:al)? )?weapons? (?:or better )?(?:needed |required )?to "
    r"(?:be )?hit|\+\d or better to (?:be )?hit"
    r"|no(?:t take any)? damage from weapons[^.;]* unless [^.;]*(?:magic|silver)"
    r"|(?:immune to|impervious to|unaffected by|no damage from|unharmed by"
    r"|not susceptible to damage by"
    r"|(?:not|cannot) (?:be )?(?:harmed|hit|damaged) by|invulnerable to)"
    r" (?:(?!but )[\w-]+,? ){0,8}"
    r"(?:(?:non-?\s?magic(?:al)?|normal|mundane|ordinary) (?:weapons?|attacks?|damage|sources)"
    r"|mundane, [\w, ]{1,40} damage|non-?magical or non-?silver)"
    r"|immun\w+(?::| to| \()(?:(?!\bbut |\bhalf )[^().;])*?(?:non-?silver|non-?magical|normal"
    r"|mundane) weapons"
    r"|(?:non-?magical|normal|mundane) weapons? immunity"
    r"|immun[^.;]*\bweapons? (?:(?:<|less than|below) \+\d|\+\d or less)"
    r"|immune to [^.;]*weapons?\b[^.;]* (?:unless|except) [^.;]*(?:magic|silver|\+\d)"
    r"|immune to (?:all )?weapons (?:(?:that|which) are )?not [^.;]{0,20}(?:magic|silver)"
    r"|(?:non-?\s?magical|normal|mundane|ordinary) weapons "
    r"(?:do no|cannot|can't|have no effect|don't|are useless|pass (?:harmlessly )?through)"
)
_NOT_SILVER = re.compile(
    r"(?:(?:[(,;-]|\bbut) ?not (?:even |by |with )?|(?<!or )\b(?:even|nor) (?:by |to )?)silver"
    r"|\bsilver\w*(?: weapons?)? (?:(?:has|have) no effect|(?:is|are) (?:useless|ineffective)"
    r"|(?:do(?:es)?|will|can) ?(?:not|n't|no)\b)",
    re.I,
)
_ELEMENT = r"(?:fire|cold|lightning|electricity|acid)(?:-based)?(?: attacks| damage)?"
_ONLY_BY_ELEMENTS = (
    r"(?:\bonly (?:be )?(?:harmed|damaged|hurt|hit) by|(?:harmed|damaged|hurt|hit) only by"
    r"|(?:unharmed by|immune to) all (?:attacks|damage),? except(?: for)?)"
    rf" ({_ELEMENT}(?:(?:,|,? or|,? and) {_ELEMENT})*)$"
)
_SENTENCE = r"\b(?:is|are|takes?|deals?|do(?:es)?|has|have|can|but|half|only|except)\b"
_HALVED = re.compile(r"(?:(?!\b(?:and|but) )[^,;(])*(?:\bhalf|1/2)[^,;)]*", re.I)
"""A clause about what only does less harm."""


def defences(evidence: Evidence) -> Iterator[Power]:
    undead = _undead(evidence)
    yield from filter(
        None, (undead, _harmed_only_by(evidence), _immunities(evidence, bool(undead)))
    )


def _undead(evidence: Evidence) -> Power | None:
    titled = evidence.headed(
        r"^(?:(?:greater|lesser|legendary) )?un-?dead(?: immunit\w+| traits)?$|^turn(?:s|ed)? as"
    )
    said = [
        e
        for e in evidence.saying(_UNDEAD)
        if not has(_NOT_UNDEAD, e.text) or has(_SURELY_UNDEAD, e.text)
    ]
    denied = evidence.saying(r"(?:\bnot|n't) (?:(?!other |become |rise )\w+ ){0,4}undead")
    kind, _, after = evidence.name.partition(", ")
    # After a name of its own, such as `Lady Ash, Mummy`, the kind comes last.
    is_named = has(_UNDEAD_NAME, kind.strip()) or (" " in kind and has(_UNDEAD_NAME, after))
    is_of_others = (
        not said
        and all(e.is_item for e in titled)
        and any(e not in titled for e in evidence.saying("undead"))
        and not evidence.headed("^turn|immunit")
    )
    if (titled and not is_of_others) or ((said or is_named) and not denied):
        is_sure = (
            titled
            and (len(evidence.saying("undead")) <= len(titled) + len(said))
            and not evidence.is_bare(titled)
        )
        return Power("undead", {}, [*titled, *said], "", not is_sure)
    return None


def _harmed_only_by(evidence: Evidence) -> Power | None:
    marked = first(r"\(([ms])\)", evidence.ac).lower()
    said = [e for e in evidence.saying(_ONLY_BY) if has(_ONLY_BY, _HALVED.sub("", e.text))]
    said += (e for e in evidence.headed(_ONLY_BY) if e not in said)
    for each in evidence.headed("^immune(?: to)?$"):
        if has(_ONLY_BY, f"immune: {each.text}") or has(_ONLY_BY, f"immune {each.text}"):
            said.append(each)
    said = [
        e
        for e in said
        if not has(
            r"(?:sharp|edged|blunt|slashing) weapons,? or|creatures (?:that \w+ )?only"
            r"|even magic(?![^.;]*\bhalf)",
            e.text,
        )
    ]
    if not (marked or said or has(_ONLY_BY, evidence.ac)):
        return _harmed_only_by_elements(evidence) or _harmed_only_as_marked(evidence.ac)
    text = " ".join((evidence.ac, *(f"{each.heading} {each.text}" for each in said)))
    is_by_silver = marked == "s" or has("silver", _NOT_SILVER.sub("", text))
    kinds = "silver/magic" if is_by_silver else "magic"
    kinds += "/fire" if has(r"\bonly\b[^.;]*\bfire", text) else ""
    is_sure = marked or not said or _is_titled(said, _WEAPONS + "|mundane|weapon")
    return Power("harmed only by", {"": kinds}, said, "", not is_sure)


def _harmed_only_as_marked(ac: str) -> Power | None:
    """In Basic Fantasy. Elsewhere a dagger may be a footnote's."""
    if not (dagger := first("([†‡])", ac)):
        return None
    kinds = "silver/magic" if dagger == "†" else "magic"
    return Power("harmed only by", {"": kinds}, [Statement(f"AC {ac}")], "", is_inferred=True)


def _harmed_only_by_elements(evidence: Evidence) -> Power | None:
    if not (said := evidence.saying(_ONLY_BY_ELEMENTS)):
        return None
    listed = first(_ONLY_BY_ELEMENTS, said[0].text)
    kinds = "/".join(name for name, signs in ELEMENTS.items() if has(signs, listed))
    return Power("harmed only by", {"": kinds}, said, "", is_inferred=True)


def _immunities(evidence: Evidence, is_undead: bool) -> Power | None:
    tags: dict[str, None] = {}
    sources: list[Statement] = []
    for each in evidence.statements:
        excepted = first(r"\bexcept (?:for )?([\w ,]+)", each.text)
        listed = _tags_in(" ".join(_immune_to(each, evidence.name)))
        if found := [e for e in listed if not has(e, excepted)]:
            tags |= dict.fromkeys(found)
            sources.append(each)
    covered = [NORMAL[each] for each in tags if each in NORMAL]
    covered += _OF_THE_UNDEAD if is_undead else ()
    beyond = [each for each in tags if each not in covered]
    if not beyond:
        # The statements are accounted for, by being undead.
        return Power("", {}, sources) if sources else None
    return Power(
        "immunities", {"": "/".join(beyond)}, sources, "", not _is_titled(sources, "immun")
    )


def _tags_in(listed: str) -> Iterator[str]:
    listed = _ONLY_A_PART.sub("", listed)
    whole, normal = _OF_GHOULS.sub("", _NORMAL.sub("", listed)), " ".join(_NORMAL.findall(listed))
    yield from (tag for tag, signs in _TAGS.items() if has(signs, whole))
    yield from (NORMAL[tag] for tag, signs in ELEMENTS.items() if has(signs, normal))
    if _OF_GHOULS.search(listed):
        yield OF_GHOULS


def _immune_to(said: Statement, name: str) -> Iterator[str]:
    if headed := first(r"^Immun\w+ to (.*)|^(.*) Immunity$", said.heading):
        yield headed
    if has(r"^(?:\w+ )?immun(?:e|e to|ity|ities)$", said.heading) and not has(_SENTENCE, said.text):
        yield re.split(rf"(?i)\b(?:{NO_IMMUNITY})\b", said.text)[0]
    for found in _IMMUNE.finditer(said.text):
        before = said.text[: found.start()]
        if not has(_OTHERS, re.sub("(?i)elves", "", before) if has(r"\belf", name) else before):
            yield found["what"]
    if not has(r"\d% immun", said.text) and has(
        "immun|no effect|(?:not|n't) (?:affect|harm|hurt|damage)|no damage|no harm", said.text
    ):
        for found in _IMMUNE_AFTER.finditer(said.text):
            yield found["what"] or found["list"].rpartition(" but ")[2]


def _is_titled(sources: list[Statement], pattern: str) -> bool:
    is_named = any(each.is_item or has(pattern, each.heading) for each in sources)
    return is_named and not any(map(is_in_doubt, sources))
