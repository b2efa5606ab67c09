"""Castles & Crusades' modules, which give a monster's stats in sentences within brackets."""

import re

_ENTRY = re.compile(
    r"(?P<name>[^\n:]{1,80}):? ?\((?P<lead>[^()\n]{1,200}? vital stat(?:istic)?s are) "
    r"(?P<stats>(?:HD|HP|AC) [^\n]{1,200}?)\.(?= [A-Z]|\)) ?"
    r"(?P<told>(?:[^()\n]|\([^()\n]{0,200}\)){0,4000}?)"
    r"(?:XP:? (?P<xp>\d[-+;,\d ]{0,40})\.?)?\)"
)
_LEVEL = re.compile(r"\b(\d{1,2})(?:st|nd|rd|th)(?:-\w+)? level")
_SAVES = re.compile(r"(?:saves|primary attributes) (?:are|is) (physical|mental)")


def as_stat_lines(text: str) -> str:
    """Each as a stat line, with its sentences as the description below."""
    return _ENTRY.sub(_stat_line, text) if " vital stat" in text else text


def _stat_line(entry: re.Match[str]) -> str:
    fields = [entry["stats"]]
    if "HD" not in entry["stats"] and (level := _LEVEL.search(entry["lead"])):
        fields.append(f"HD {level[1]}")
    if saves := _SAVES.search(entry["told"]):
        fields.append(f"Saves: {saves[1][0].upper()}")
    if entry["xp"]:
        fields.append(f"XP {entry['xp'].replace(';', ' or')}")
    name = entry["name"].strip()
    return f"{name}: {', '.join(fields)}\n\n{entry['lead']} as above. {entry['told']}\n\n"
