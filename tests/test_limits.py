"""Past each stated limit comes a refusal, from a process whose memory and time are capped."""

import json
import os
import subprocess
import sys

import pytest

from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party

CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
from hitdice.cli.main import main
for words in json.load(sys.stdin):
    with contextlib.redirect_stderr(io.StringIO()) as said:
        print(json.dumps([main(words), said.getvalue()]))
"""
ORC = "Orc: AC 6 [13], HD 1, Att 1 x axe (1d6), ML 6\n\n"
FILES = {
    "big.csv": "Name,Class\n" + "Ada,fighter\n" * 500_000,
    "deep.toml": "a = " + "[\n" * 100_000,
    "deep.json": '{"hitdice": 1, "more": ' + "[" * 1_000_000,
    "long.txt": ORC * 20_000,
}
PAST = {
    "odds dice 99999999999d6": "1,000 dice",
    "odds dice 1d99999999999": "10,000",
    "odds dice " + "(" * 900 + "1" + ")" * 900: "20",
    "odds dice " + "1+" * 50_000 + "1": "characters",
    "odds dice 3d6 --trials 999999999": "100,000,000",
    "odds dice 1000d10000 --fractions": "too many outcomes",
    "odds fight ambush --set foes.count=1000000": "100",
    "odds expedition crypt --set days=1000000": "365",
    "sweep parley --resistance 5 --speaker 13 --listener 11 --rounds 1..999999999": "2,500",
    "add Rat --hd 1 --count 1000000": "500",
    "add Titan --hd 1000000": "100",
    "wait 1000000y": "20 years",
    "note " + "x" * 20_000: "10,000",
    "import big.csv": "5 MB",
    "import deep.json": "not a whole hitdice export",
    "new other --health deep.toml": "deep",
    "read long.txt": "2,000 monsters",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_each_is_refused_under_the_caps(tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", first=sample_party())
    before = campaign.path.read_bytes()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps([line.split() for line in PAST]),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    for (line, limit), answer in zip(PAST.items(), ran.stdout.splitlines(), strict=True):
        status, said = json.loads(answer)
        assert (status, limit in said) == (1, True), (line[:60], said)
        assert len(said) < 400, line[:60]
    assert campaign.path.read_bytes() == before
