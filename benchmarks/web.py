"""How long the browser waits: actions and their odds at a crowded table, and every page.

Run: python benchmarks/web.py [SYSTEM ...]

The server is a process of its own, and each time runs from a request to the end of its answer.
The exit status is 1 if an action or a preview misses its target at the 95th percentile.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from threading import Thread
from time import perf_counter

import httpx
from msgspec.structs import replace

from hitdice.campaign import Campaign, store
from hitdice.campaign.sample import sample_party
from hitdice.rules.core import systems

ENTRIES = 10_000
GMS, PLAYERS = 2, 6
SCENES = 8
TARGETS = {"action": 50, "odds": 100}
SERVE = (
    "import sys, pathlib; from hitdice.web.server import serve; "
    "serve(pathlib.Path(sys.argv[1]), 0, False)"
)
CROWD = (
    "add Hob --class dwarf --level 4 --armour plate --attacks battleaxe",
    "add Ada --class magic-user --level 5 --attacks dagger",
    "add Finn --class elf --level 3 --armour chain --attacks sword",
    'add Goblin --count 16 --hd 1-1 --ac 13 --attacks "spear 1d6" --morale 7',
    'add Wolf --count 5 --hd 2+2 --ac 12 --attacks "bite 1d6" --morale 8',
    'add Troll --count 2 --hd 6+3 --ac 15 --attacks "2 claw 1d6, bite 1d10"',
    "timer torch 6turns",
)
PAGES = (
    *("/", "", "?recap", "menu", "menu?who=Brakka", "form?line=attack&who=Brakka", "party"),
    *("sheet?who=Brakka", "monsters", "chances?name=Den", "log", "log?back=9000", "rules"),
    *("settings", "share", "party.csv", "report.md", "export.json"),
)


def campaign_of(system, folder, crowded):
    """A crowded one has 30 creatures, and copies of one real attack to make up its journal."""
    path = Path(tempfile.mkdtemp(dir=folder), "game.hitdice")
    campaign = Campaign.create(path, system, 1, sample_party())
    campaign.do("prepare Den Bear --count 2 --hd 4")
    if crowded:
        for line in CROWD:
            campaign.do(line)
        attack = campaign.do("attack Brakka Troll1 --spend 0")
        with store.opened(path, write=True) as pages:
            for number in range(attack.number + 1, ENTRIES + 1):
                pages.append(replace(attack, number=number, parent=number - 1, head=number))
        assert len(campaign.world.creatures) == 30
    return campaign


def scene(pick):
    """A fight and what follows it."""
    heroes = ["Brakka", "Mira", "Hob", "Ada", "Finn"]
    foes = ["Troll1", "Troll2", "Wolf1", "Wolf2", "Wolf3", "Goblin1", "Goblin2", "Goblin3"]
    yield "parley Mira Orc --resistance 5"
    yield "argue"
    yield "fight"
    for _ in range(3):
        yield f"attack {pick(heroes)} {pick(foes)}"
        yield f"attack {pick(foes)} {pick(heroes)}"
        yield f"damage {pick(heroes + foes)} {pick(['2', '1d4', '1d6'])}"
        yield "next"
    yield "foes"
    yield f"check {pick(heroes)} dex"
    yield "save goblins breath --damage 2d6"
    yield "morale wolf"
    yield "end-fight"
    yield "note the door is barred"
    yield "wait 1turn"
    yield "rest party --wait"
    yield "downtime 1w"


@contextmanager
def served(campaign):
    """A client of a server that two GM's screens and six players are watching."""
    command = [sys.executable, "-c", SERVE, campaign.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            origin = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            options = {"base_url": f"{origin}/c/game/", "trust_env": False, "timeout": None}
            with httpx.Client(headers={"Origin": origin, "Parts": "yes"}, **options) as client:
                link = origin + re.search(r"/players/\w+/", client.get("share").text)[0]
                for url in ["events"] * GMS + [link + "events"] * PLAYERS:
                    Thread(target=watch, args=(httpx.Client(**options), url), daemon=True).start()
                yield client, origin, link
        finally:
            server.kill()


def watch(client, url):
    with suppress(httpx.TransportError), client, client.stream("GET", url) as events:
        for _ in events.raise_for_status().iter_raw():
            pass


def timed(request, *args, **options):
    start = perf_counter()
    answer = request(*args, **options)
    return answer, (perf_counter() - start) * 1000


def play(campaign, client):
    """The times of each kind of request, by action. Refusals are quick, so they do not count."""
    times = {kind: defaultdict(list) for kind in TARGETS}
    pick, start = Random(1).choice, campaign.log(1)[0].number

    def post(path, name, **fields):
        fields["_version"] = campaign.snapshot()[0]
        answer, taken = timed(client.post, path, data=fields)
        assert answer.status_code in (200, 422), answer.text
        if answer.is_success and not (path == "odds" and 'class="refusal"' in answer.text):
            times["odds" if path == "odds" else "action"][name].append(taken)
        return answer

    for _ in range(SCENES):
        for line in scene(pick):
            name = line.split()[0]
            post("odds", name, _line=line)
            if "alertdialog" in post("do", name, _line=line).text:
                post("do", name, _line=line, _yes="yes")
            waiting = campaign.questions()
            while waiting:
                asked = waiting[0]
                option = asked.need.advice if asked.need.advised else asked.need.options[0]
                post("answer", "an answer", id=asked.id, turn=asked.turn, answer=str(option))
                waiting = campaign.questions()
        post("undo", "undo")
        while campaign.log(1)[0].number != start:
            campaign.undo()
    return times


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def time_actions(system, folder):
    campaign = campaign_of(system, folder, crowded=True)
    with served(campaign) as (client, _, _):
        times = play(campaign, client)
    met = True
    for kind, by_name in times.items():
        every = [each for taken in by_name.values() for each in taken]
        slowest = sorted(by_name, key=lambda name: -median(by_name[name]))[:3]
        print(
            f"{system:9}{kind:7}{len(every):6}{median(every):8.0f}{p95(every):6.0f}"
            f"{max(every):6.0f}  {', '.join(f'{e} {median(by_name[e]):.0f}' for e in slowest)}"
        )
        met &= p95(every) < TARGETS[kind]
    return met


def time_pages(system, folder):
    """Each is asked for after a change, so that it cannot be given as it was last drawn."""
    times = defaultdict(list)
    for crowded in (False, True):
        campaign = campaign_of(system, folder, crowded)
        with served(campaign) as (client, origin, link):
            urls = {each or "the screen": each for each in PAGES} | {"/": origin, "players": link}
            for name, url in urls.items():
                taken = []
                for _ in range(5):
                    campaign.do("wait 1round")
                    answer, milliseconds = timed(client.get, url)
                    answer.raise_for_status()
                    taken.append(milliseconds)
                times[name].append(median(taken))
    print(f"\n{'median ms, under ' + system:30}{'small':>8}{'crowded':>9}")
    for name, (small, large) in times.items():
        print(f"{name:30}{small:8.0f}{large:9.0f}")


def main():
    chosen = sys.argv[1:] or list(systems())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HITDICE_HOME"] = folder
        print(f"{'ms':16}{'count':>6}{'median':>8}{'95th':>6}{'worst':>6}  slowest medians")
        met = [time_actions(each, folder) for each in chosen]
        time_pages(chosen[-1], folder)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
