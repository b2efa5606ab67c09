"""Invented monsters, as pages and files would have them."""

import json

LINES = {
    "Fen Cat: AC 4 [15], HD 3+2* (15hp), Att 2 × claw (1d4), 1 × bite (1d8 + fever), THAC0 16 [+3],"
    " MV 150’ (50’), SV D12 W13 P14 B15 S16 (2), ML 8 (11 near cubs), AL Neutral, XP 1,075": (
        ("Fen Cat", None, 15, "3+2", "1d4 1d4 1d8", 8)
    ),
    "2-8 Salt Imps, AC 7, HD 1–1, #AT 1, D 2–5, Save F1, ML 6": (
        ("Salt Imps", "2d4", 12, "1-1", "1d4+1", 6)
    ),
    "Tar Toad (2) [AL N, MV 60’ (20’), AC 6, HD 2 + 1, #AT 2, DM 1d3/1d6, SV F1, ML 7] HP: 8, 11": (
        ("Tar Toad", "2", 13, "2+1", "1d3 1d6", 7)
    ),
    "Reeve: HD 4; AC 3[16]; Atk +1 mace (1d6+2) or sling x2 (1d4); Move 9; Save 13; CL/XP 4/120.": (
        ("Reeve", None, 16, "4", "1d6+2", None)
    ),
    "Midge: HD 1–2hp; AC 8[11]; Atk sting (1); Move 3; Save 18; CL/XP A/5": (
        ("Midge", None, 11, None, "1", None)
    ),
    "7 Reed Men: AC 14 (11), HD ½ (1d4 HP), #At 2 claws, 1 bite, Dam 1d3 claw, 1d6 +1 bite, "
    "Mv 30', Sv NM, ML 9": ("Reed Men", "7", 14, "1/2", "1d3 1d3 1d6+1", 9),
    "Wisp: AC 10 (m), HD 2, #At 1 touch, Dam Chill, Mv 60', Sv F2, ML 12": (
        ("Wisp", None, 10, "2", "-", 12)
    ),
    "Kiln guards (3): AC 2; MV 6”; HD 5; hp 22 each; #AT 2; D 2-8/3-12": (
        ("Kiln guards", "3", 18, "5", "2d4 3d4", None)
    ),
    "Moss Bear: AC 6; HD 4+4; hp 25; #AT 3; D 1-3/1-3/1-8; SA hug": (
        ("Moss Bear", None, 14, "4+4", "1d3 1d3 1d8", None)
    ),
    "Old Eel: AC –1 [20], HD 7 to 9**, Att 1 x gulp (1d6×10), THAC0 By HD (13 [+6]), ML 10": (
        ("Old Eel", None, 20, "7..9", "1d6*10", 10)
    ),
    "Hill: HD 90 hp (18 HD); AC 0[19]; Atk smother": ("Hill", None, 19, "18", "-", None),
    "Hag: HD 4 AC leather Claw 1d6 Move fast Mor 7": ("Hag", None, 12, "4", "1d6", 7),
    "Thug: HD 1, AC 14, cosh (1d4), ML 6": ("Thug", None, 14, "1", "1d4", 6),
    "newt ac 7 [12] hd 1 att bite 1d3 ml 5": ("newt", None, 12, "1", "1d3", 5),
}


BLOCKS = {
    "## Gate Crab\n\n| Armour Class | 2 [17] |\n|---|---|\n| Hit Dice | 3 (13hp) |\n"
    "| Attacks | 2 × pincer (2d4) |\n| Morale | 7 |": ("Gate Crab", None, 17, "3", "2d4 2d4", 7),
    "Ash Ox\nHD: 5 (20 HP)\nWants: cinders\nArmour: as plate+shield\nMorale: 8\nDamage: 1d8 gore": (
        ("Ash Ox", None, 17, "5", "1d8", 8)
    ),
    'BELL MOTH\nFREQUENCY: Rare\nNO. APPEARING: 2-12\nARMOR CLASS: 7\nMOVE: 3"/18"\nHIT DICE: 2\n'
    "% IN LAIR: 10%\nNO. OF ATTACKS: 1\nDAMAGE/ATTACK: 2-7\nSPECIAL ATTACKS: Nil": (
        ("BELL MOTH", None, 13, "2", "1d6+1", None)
    ),
    "Cairn Ape\nArmor Class: 5    No. Appearing: 1-4\nHit Dice: 5    Save As: Fighter: 3\n"
    "Move: 120' (40')    Morale: 9\nAttacks: 2 fists\nDamage: 1-8 each": (
        ("Cairn Ape", None, 14, "5", "1d8 1d8", 9)
    ),
    "<p><b>Soot Rat</b>: <b>AC</b>&nbsp;7 [12], <b>HD</b> 1, <b>Att</b> 1 &times; bite (1d3)</p>": (
        ("Soot Rat", None, 12, "1", "1d3", None)
    ),
    "\x1b[32m> **Soot Rat** **AC** 7 \\[12\\], **HD** 1\\*\x1b[0m": (
        ("Soot Rat", None, 12, "1", "", None)
    ),
}


BLOCK = """\
Armor Class:\t16
Hit Dice:\t6**
No. of Attacks:\t1 bite
Damage:\t2d8
Movement:\t30'
No. Appearing:\t0, Wild 1d4
Save As:\tFighter: 6
Morale:\t7 (9 with queen)
Treasure Type:\tH
XP:\t1,610
"""
ACTOR = {
    "name": "Mire Ghast",
    "type": "monster",
    "system": {
        "hp": {"hd": "2d8 + 1"},
        "ac": {"value": 6},
        "aac": {"value": 13},
        "thac0": {"value": 17},
        "movement": {"base": 90},
        "details": {
            "morale": "9",
            "xp": "35",
            "alignment": "Chaotic",
            "biography": "<p>Reeks.</p>",
        },
    },
    "items": [
        {
            "name": "Claw",
            "type": "weapon",
            "system": {"damage": "1d3", "counter": {"max": 2}, "pattern": "green"},
        },
        {
            "name": "Bite",
            "type": "weapon",
            "system": {"damage": "1d4", "save": "paralysis", "pattern": "green"},
        },
        {"name": "Spit", "type": "weapon", "system": {"damage": "1d2", "pattern": "red"}},
        {"name": "Paralysis", "type": "ability", "system": {"description": "<p>For 2 turns.</p>"}},
    ],
}


YAML = """\
name: Mire Ghast
ac: 6 [13]
hit_dice: 2+1
attack: 2 claws, 1 bite
damage: 1d3 claw, 1d4 bite + paralysis
morale: 9
xp: 35
alignment: Chaotic
loot: [[Treasure#Type B|B]]
traits:
  - name: Paralysis
    desc: For 2 turns.
  - name: Stench
    desc: Reeks
"""


FILES = {
    "actor.json": json.dumps(ACTOR),
    "old.db": json.dumps(ACTOR).replace('"system"', '"data"') + "\n",
    "bare.yaml": YAML,
    "fenced.md": f"---\ntags: [monster]\n---\n```statblock\nlayout: OSE\n{YAML}```\n",
    "front.md": f"---\nstatblock: true\n{YAML}---\n",
    "keyed.json": json.dumps(
        {
            "monsters": {
                "Mire Ghast": {
                    "armor_class": "6 [13]",
                    "hitDice": "2+1",
                    "attacks": [
                        {"name": "claw", "count": 2, "damage": "1d3"},
                        {"name": "bite", "damage": "1d4", "effect": "paralysis for 2 turns"},
                    ],
                    "morale": 9,
                    "xp": 35,
                    "alignment": "Chaotic",
                    "description": "Reeks",
                }
            }
        }
    ),
    "rows.csv": "My monsters\nMonster;AAC;HD;# Atk;Damage;ML;XP;AL;Notes\n"
    "Mire Ghast;13;2+1;2 claws, 1 bite;1d3/1d3/1d4 + paralysis for 2 turns;9;35;Chaotic;Reeks\n",
}


KEY = """\
The old kennels lie under the hill.

11. GUARD POST: A bench and a cold brazier stand here.
A pit opens under the third flagstone (1d6).

12. KENNEL: 5 wolves chained to a post (AC 7, HD 2+2, hp 9 each, #AT 1, D 1-6, Save F1, ML 8)
snarl at the door. A poison needle guards a box with 120 gp.

13. LARDER: Hooks hang from the roof. Roll on 1d4:
1. nothing
2. a rat

Cook: AC 9, HD 1, #AT 1, D 1-4, Save F1, ML 5
▶ Regeneration: It regains 1hp per round.
"""
