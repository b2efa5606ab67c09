"""Serve with --lan in this network namespace, and be a player's phone in another.

Run it under `unshare -rn`, where it can reach nothing but the one link that it makes.
"""

import re
import subprocess
import sys
from contextlib import suppress

import httpx

HOST, PHONE = "192.168.77.1", "192.168.77.2"


def phone():
    print("ready", flush=True)
    link = input()
    run(f"ip addr add {PHONE}/24 dev phone", "ip link set phone up")
    origin = link.partition("/players/")[0]
    with httpx.Client(headers={"Origin": origin}, trust_env=False, timeout=30) as client:
        print("the screen:", client.get(f"{origin}/c/game/").status_code)
        page = client.get(link)
        print("the question:", page.status_code, "How many hit dice" in page.text)
        answer = {"token": re.search(r'name="token" value="(\w+)"', page.text)[1], "answer": "2"}
        print("the answer:", client.post(f"{link}answer", data=answer).status_code)
        action = client.post(f"{origin}/c/game/do", data={"_line": "note x", "_version": "2"})
        print("an action:", action.status_code)


def run(*commands):
    for each in commands:
        subprocess.run(each.split(), check=True)


def started(*words):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(words, **pipes)


def host():
    from hitdice.campaign import Campaign, Question
    from hitdice.campaign.sample import sample_party
    from hitdice.home import folder

    folder("campaigns").mkdir(parents=True, exist_ok=True)
    campaign = Campaign.create(folder("campaigns") / "game.hitdice", "wounds", 1, sample_party())
    with suppress(Question):
        campaign.do("damage Brakka 1", ask=True)
    player = started("unshare", "-n", sys.executable, __file__, "phone")
    player.stdout.readline()
    run(
        "ip link set lo up",
        f"ip link add name table type veth peer name phone netns {player.pid}",
        f"ip addr add {HOST}/24 dev table",
        "ip link set table up",
    )
    server = started(sys.executable, "-m", "hitdice", "serve", "--lan", "--campaign", campaign.path)
    try:
        server.stdout.readline()
        own = re.search(r"http\S+", server.stdout.readline())[0]
        with httpx.Client(trust_env=False, timeout=30, follow_redirects=True) as gm:
            page = gm.get(own.replace("?", "share?")).text
        link = re.search(r'href="(/players/\w+/)"[^>]*>Brakka', page)[1]
        print(player.communicate(own.partition("/c/")[0] + link + "\n")[0], end="")
        print("hit dice left:", campaign.world["Brakka"].health.dice)
    finally:
        server.kill()
        player.kill()


if __name__ == "__main__":
    phone() if sys.argv[1:] else host()
