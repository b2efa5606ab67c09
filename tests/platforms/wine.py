"""Run the tests on Windows' own Python, under Wine. Further words go to pytest.

It needs Linux on x86-64, with `wine` and `micromamba`. Its files go in build/wine.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOME = ROOT / "build" / "wine"
PYTHON = HOME / "python"
VERSION = "3.12"
WINE = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # numpy needs Microsoft's own C runtime, and Wine's WMI crashes Python's `platform`.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox,mscoree,mshtml,winedbg.exe=",
}


def run(*command):
    subprocess.run([*map(str, command)], check=True, cwd=ROOT, env=os.environ | WINE)


def set_up():
    pins, stamp = (ROOT / "constraints.txt").read_text(encoding="utf-8"), HOME / "pins.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == pins:
        return
    shutil.rmtree(HOME, ignore_errors=True)
    conda = ("--quiet", "--yes", "--platform", "win-64", "--channel", "conda-forge")
    run("micromamba", "create", *conda, "--prefix", PYTHON, f"python={VERSION}")
    # pip would judge each marker by this machine. Of two pins, the later is for the newer Python.
    wanted = (f"{e}=={at}" for e, at in dict(re.findall(r"(?m)^([\w-]+)==(\S+)", pins)).items())
    wheels = ("--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:")
    packages = PYTHON / "Lib" / "site-packages"
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
    run(*pip, "--ignore-requires-python", *wheels, "--upgrade", "--target", packages, *wanted)
    (packages / "hitdice.pth").write_text(os.path.relpath(ROOT / "src", packages), "utf-8")
    run(*pip, "--target", HOME / "own", ROOT)
    for each in (HOME / "own").glob("*.dist-info"):
        shutil.move(each, packages)
    run("wine", "winecfg", "-v", "win10")
    stamp.write_text(pins, encoding="utf-8")


if __name__ == "__main__":
    if missing := [each for each in ("wine", "micromamba") if not shutil.which(each)]:
        sys.exit(f"This needs {' and '.join(missing)}.")
    set_up()
    # Windows' browsers do not run under Wine.
    pytest = ("-m", "pytest", "-q", "-n", "auto", "-m", "not browser", *sys.argv[1:])
    environment = os.environ | WINE | {"PYTHONDONTWRITEBYTECODE": ""}
    command = ["wine", PYTHON / "python.exe", *pytest]
    sys.exit(subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode)
