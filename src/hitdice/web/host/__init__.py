"""The few things that differ between `hitdice serve` and the site, which runs under Pyodide."""

import sys

if sys.platform == "emscripten":
    from hitdice.web.host.site import ON_SITE, STATIC, Worker, run, stream
else:
    from hitdice.web.host.desktop import ON_SITE, STATIC, Worker, run, stream

__all__ = ["ON_SITE", "STATIC", "Worker", "run", "stream"]
