"""How many monsters of labelled bestiaries are read wholly right, and how many wrongly in silence.

python benchmarks/bestiaries.py FILE... [--misread]

Each line of a file is {"id": …, "text": an entry as published, "monsters": [a label for each]}.
A label has name, ac, hd, attacks, attack_bonus, morale, xp and powers, and may list powers that are
a `maybe` and keys that are `unknowable`. docs/importing.md describes the method.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from hitdice.dice import parse
from hitdice.errors import Refused
from hitdice.formats.bestiary.sources import read_source
from hitdice.formats.statlines.monster import hit_dice_of
from hitdice.formats.statlines.weapons import is_weapon

POWERS = (
    *("poison", "paralysis", "petrification", "drain", "regeneration"),
    *("breath", "undead", "immunities", "harmed only by"),
)
DOUBTED_BY = {
    "ac": r"\bAC\b|Armou?r",
    "hd": r"\bHD\b|[Hh]it [Dd]ice",
    "attacks": r"[Aa]ttack|dice are given|Damage|alternative",
    "attack_bonus": r"THAC0|[Aa]ttack [Bb]onus",
    "morale": r"(?i)morale",
    "xp": r"X\.?P|(?i:experience)",
}


def dice(text):
    try:
        return str(parse(text))
    except Refused:
        return text


def as_labelled(monster):
    attacks = [e.damage or ("weapon" if is_weapon(e) else "0") for e in monster.attacks or ()]
    return {
        "ac": monster.ac,
        "hd": monster.hd or ("1/2" if hit_dice_of(monster) else None),
        "attacks": sorted(attacks),
        "attack_bonus": monster.attack_bonus if monster.bonus_is_printed else None,
        "morale": monster.morale,
        "xp": monster.xp,
    }


def agrees(key, value, labelled, monster):
    if key == "attack_bonus":
        return labelled in (value, monster.attack_bonus)
    if key == "hd":
        if labelled == "1/4":
            return monster.hp_dice == "1d2" or bool(monster.hp)
        # Of a range, the least is played.
        return labelled in (value, monster.hd, (value or "").partition("..")[0])
    if key != "attacks":
        return value == labelled
    if monster.attacks is None and "attacks" not in monster.missing and labelled == ["weapon"]:
        return True  # It is played with an ordinary weapon.
    # An ordinary weapon does 1d6, and the labels leave out extra dice, such as a blow's fire.
    plain = [re.sub(r"^(.+)\+\d+d\d+$", r"\1", e) for e in value]
    read, wanted = ([e.replace("weapon", "1d6") for e in each] for each in (plain, labelled))
    return value == labelled or sorted(read or ["0"]) == sorted(wanted or ["0"])


def notes_an_attack(monster):
    """Whether a part of its line of attacks is listed as only a note."""
    line = " ".join(each for each in monster.text if re.match(r"(?i).{0,12}(att|atk|dam)", each))
    return any(each.split()[0].lower() in line.lower() for each in monster.notes)


def is_named(power, monster):
    """Whether a doubt or a note has the power's own word."""
    word = {"harmed only by": "harmed only|silver|magic", "immunities": "immun"}.get(
        power, power[:6]
    )
    return bool(re.search(word, " ".join((*monster.doubts, *monster.notes)), re.I))


def faults(label, monster):
    """Each difference from the label, and whether the reading warns of it."""
    doubts = " ".join(monster.doubts)
    label = label | {"attacks": sorted(map(dice, label["attacks"] or ()))}
    for key, value in as_labelled(monster).items():
        if key not in label.get("unknowable", ()) and not agrees(key, value, label[key], monster):
            is_told = re.search(DOUBTED_BY[key], doubts) or "every number" in doubts
            is_told = is_told or (key == "attacks" and notes_an_attack(monster))
            yield f"{key} {value}, not {label[key]}", bool(is_told)
    own, wanted = (
        set(re.findall(r"\w\w\w+", e.lower())) for e in (monster.name or "", label["name"])
    )
    if not own or not (own <= wanted or wanted <= own):
        yield (
            f"name {monster.name}",
            bool(monster.unread) or bool(re.search("name|every number", doubts)),
        )
    read = {name for name in POWERS for each in monster.powers if each.startswith(name)}
    if "powers" not in label.get("unknowable", ()):
        for name in (read ^ set(label["powers"])) - set(label.get("maybe", ())):
            if name in read:
                yield f"{name} is added", f"{name.capitalize()} is taken from" in doubts
            else:
                yield f"{name} is missed", is_named(name, monster)


def entry_faults(entry):
    """The faults of each labelled monster. With too many or too few monsters, all are misread."""
    try:
        monsters = read_source(entry["text"]).monsters
    except Refused as error:
        return [[(f"refused: {error}", True)]] * len(entry["monsters"])
    if len(monsters) != len(entry["monsters"]):
        is_told = any(each.doubts or each.unread for each in monsters)
        return [[(f"{len(monsters)} monsters", is_told)]] * len(entry["monsters"])
    return [list(faults(*each)) for each in zip(entry["monsters"], monsters, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misread", action="store_true", help="list each misreading")
    args, total = parser.parse_args(), Counter()
    for path in args.files:
        counts = Counter()
        for entry in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            for label, found in zip(entry["monsters"], entry_faults(entry), strict=True):
                counts["monsters"] += 1
                counts["right"] += not found
                counts["figures"] += all(
                    what.endswith((" is added", " is missed")) for what, _ in found
                )
                counts["silent"] += not all(is_told for _, is_told in found)
                for what, is_told in found if args.misread else ():
                    print(
                        f"  {entry['id']} {label['name']}: {what}{'' if is_told else ' (SILENT)'}"
                    )
        report(str(path), counts)
        total += counts
    report("In all", total)


def report(title, counts):
    right, figures = (counts[key] / counts["monsters"] for key in ("right", "figures"))
    print(
        f"{title}: {counts['monsters']} monsters, {counts['right']} wholly right ({right:.1%}), "
        f"{figures:.1%} right but for powers, {counts['silent']} misread in silence"
    )


if __name__ == "__main__":
    main()
