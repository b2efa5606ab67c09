"""Where a user's own files are kept. HITDICE_HOME moves them all to one folder."""

import os
from pathlib import Path

SUFFIX = ".hitdice"


def folder(name: str) -> Path:
    """`campaigns`, `rules`, `variants`, `scenarios`, `backups` or `keys`. It may not exist yet."""
    if home := os.environ.get("HITDICE_HOME"):
        return Path(home) / name
    from platformdirs import user_config_path, user_data_path

    root = user_config_path if name in ("rules", "variants", "scenarios") else user_data_path
    return root("hitdice", appauthor=False) / name
