"""Run hitdice from a checkout, with only Python 3.11 or later installed.

    python run.py demo            any hitdice command: demo, serve, odds dice 3d6 …
    python run.py site FOLDER     build the static site
    python run.py test            the checks and tests; further words go to pytest
    python run.py test-firefox    every browser test; likewise test-chromium and test-webkit
    python run.py test-windows    the other tests on Windows' Python, under Wine

The first run sets up a private environment in .venv.
"""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
TOOLS = HOME / ("Scripts" if os.name == "nt" else "bin")
NEEDS = {
    "test-chromium": {"chromium": ["chromium"]},
    "test-firefox": {"firefox": ["firefox-esr"]},
    "test-webkit": {
        "WebKitWebDriver": ["webkit2gtk-driver"],
        "Xvfb": ["xvfb"],
        "xdotool": ["xdotool"],
    },
    "test-windows": {
        "wine": ["wine", "wine64"],
        "x86_64-w64-mingw32-ld": ["binutils-mingw-w64-x86-64"],
    },
}
"""By command: each program that it needs, and Debian's packages for that."""


def call(*command, **options):
    """Run a command, and stop with its status if it fails."""
    with subprocess.Popen([str(each) for each in command], **options) as process:
        while process.poll() is None:
            # Ctrl-C reaches the command too, which stops in its own way.
            with contextlib.suppress(KeyboardInterrupt):
                process.wait()
    if process.returncode:
        sys.exit(process.returncode)


def set_up(extra):
    """Install what is needed, unless these very pins are installed already."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = HOME / f"ready{extra}-{hashlib.sha256(pins + bytes(ROOT)).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Setting up .venv; this takes a minute the first time.", file=sys.stderr)
    if not (HOME / "pyvenv.cfg").exists():
        venv.create(HOME, with_pip=True)
    quiet = ("--quiet", "--disable-pip-version-check")
    install = ("-m", "pip", "install", *quiet, "-c", "constraints.txt", "-e", f".{extra}")
    call(TOOLS / "python", *install, cwd=ROOT, stdout=sys.stderr)
    stamp.touch()


def get_from_debian(program, *packages):
    """Install what a test run needs, where that can be done without asking."""
    if not shutil.which(program) and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        command = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
        subprocess.run(command, check=False, stdout=subprocess.DEVNULL)
    return shutil.which(program)


def get_a_browser():
    """The page's tests need Chromium, and say that they are skipped if none can be had."""
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return
    if not get_from_debian("chromium", "chromium"):
        command = [str(TOOLS / "playwright"), "install", "chromium"]
        subprocess.run(command, check=False, stdout=subprocess.DEVNULL)


def test(words):
    set_up("[dev]")
    get_a_browser()
    call(TOOLS / "ruff", "check", cwd=ROOT)
    call(TOOLS / "ruff", "format", "--check", cwd=ROOT)
    call(TOOLS / "mypy", cwd=ROOT)
    call(TOOLS / "lint-imports", cwd=ROOT)
    # Many tests start a process, and PYTHONDONTWRITEBYTECODE would have each compile it all anew.
    call(TOOLS / "python", "-m", "compileall", "-q", "src", cwd=ROOT)
    call(TOOLS / "pytest", "-q", "-n", "auto", "-m", "not slow", *words, cwd=ROOT)


def test_elsewhere(command, words):
    set_up("[dev]")
    for program, packages in NEEDS[command].items():
        if not get_from_debian(program, *packages):
            sys.exit(f"This needs {program}, from Debian's {' and '.join(packages)}.")
    if command == "test-windows":
        call(TOOLS / "python", "tests/platforms/wine.py", *words, cwd=ROOT)
    else:
        chosen = ("-m", "browser", "--browser", command.removeprefix("test-"))
        call(TOOLS / "pytest", "-q", "-rs", "-n", "auto", *chosen, *words, cwd=ROOT)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hitdice needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        test(sys.argv[2:])
    elif sys.argv[1:] and sys.argv[1] in NEEDS:
        test_elsewhere(sys.argv[1], sys.argv[2:])
    elif sys.argv[1:2] == ["site"]:
        set_up("")
        call(TOOLS / "python", ROOT / "website" / "build.py", *sys.argv[2:])
    else:
        set_up("")
        call(TOOLS / "hitdice", *sys.argv[1:])
