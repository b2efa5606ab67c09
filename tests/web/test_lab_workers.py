"""Long work in a real `hitdice serve`, with a GM's own questions that tell where they run."""

import asyncio
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
import worker_tasks

from hitdice.errors import Refused
from hitdice.web.lab import job_queue

# `toil` holds its processor and never looks up. A file that stops growing shows that it has gone.
QUESTIONS = '''
import os
from hitdice.engine.answer import answer_from
from hitdice.rules.core.questions import question

@question(example="--label a")
def toil(how, *, label: str):
    """Work without end."""
    how.progress("Toiling", 0.25)
    while True:
        sum(range(300_000))
        with open(os.path.join(os.environ["BEATS"], label), "a") as beats:
            beats.write(".")

@question()
def omen(how, *, sides: int = 4, fate: str = "fair"):
    """What the birds say."""
    print("a rule may print")
    if fate == "slip":
        return 1 / 0
    if fate == "crash":
        os._exit(3)
    found = how.odds(lambda dice: dice.roll(f"d{sides}"))
    return answer_from("An omen", found, label=lambda n: "<b>good</b>" if n == 1 else "ill")
'''


@pytest.fixture
def server(own_home, tmp_path, client_of):
    (tmp_path / "birds.py").write_text(QUESTIONS)
    process = subprocess.Popen(
        [sys.executable, "-m", "hitdice", "serve", "--port", "0"],
        env=os.environ | {"HITDICE_RULES": str(tmp_path / "birds.py"), "BEATS": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            yield process, client_of(re.search(r"http://[\d.:]+", process.stdout.readline())[0])
        finally:
            process.kill()


def until(holds):
    end = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.05)


def still(beats):
    before = beats.stat().st_size
    time.sleep(0.5)
    return beats.stat().st_size == before


def toiling(served, beats):
    job = re.search(r'data-job="(\w+)"', served.get(f"/lab/odds/toil?label={beats.name}").text)[1]
    until(beats.exists)
    return job


def test_long_work_leaves_the_table_free_and_stops_when_told_or_orphaned(server, tmp_path):
    process, served = server
    campaign = served.start()
    job = toiling(served, tmp_path / "first")
    until(lambda: "25%" in served.get(f"/lab/job?id={job}").text)
    assert job in served.get("/lab/").text

    assert served.press("do", _line="note the door is barred").status_code == 200
    assert "the door is barred" in campaign.log(1)[0].line
    assert served.get("/lab/odds/omen.json?sides=5").json()["outcomes"]["ill"] == 0.8
    assert not still(tmp_path / "first")

    served.post("/lab/cancel", data={"id": job})
    assert 'data-state="cancelled"' in served.get(f"/lab/job?id={job}").text
    until(lambda: still(tmp_path / "first"))

    toiling(served, tmp_path / "second")
    process.kill()
    until(lambda: still(tmp_path / "second"))


def test_a_gms_own_question_has_a_form_and_its_faults_are_told(server):
    _, served = server
    assert "What the birds say." in served.get("/lab/").text
    assert re.search(r"birds.py, line \d+: ZeroD", served.get("/lab/odds/omen.csv?fate=slip").text)
    assert "stopped unexpectedly" in served.get("/lab/odds/omen.csv?fate=crash").text

    assert served.get("/lab/odds/omen.csv").status_code == 200
    page = served.get("/lab/odds/omen").text
    job = re.search(r'data-job="(\w+)"', page)[1]
    charts = served.get("/lab/charts", params={"id": job, "width": 600}).text
    assert 'name="sides"' in page
    for each in (page, charts):
        assert "&lt;b&gt;good" in each
        assert "<b>good" not in each


def test_workers_and_waiting_work_are_bounded_and_end_with_the_queue(tmp_path):
    work = partial(worker_tasks.beat, tmp_path)

    async def overload():
        with closing(job_queue.JobQueue()) as lab:
            jobs = [lab.start(job_queue.Job(key), work) for key in range(12)]
            assert lab.start(job_queue.Job(0), work) is jobs[0]
            with pytest.raises(Refused, match="all the work it can hold"):
                lab.start(job_queue.Job("one more"), work)
            await asyncio.to_thread(until, lambda: len([*tmp_path.iterdir()]) >= 3)

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, overload()).result()
    assert [still(each) for each in tmp_path.iterdir()] == [True] * 3
