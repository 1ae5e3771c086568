"""The one folder that holds models, benchmark data and parses."""

import os
from pathlib import Path

import platformdirs


def cache_home() -> Path:
    """`POSTULATE_HOME`, or else the platform's cache folder. It may not exist yet."""
    moved = os.environ.get("POSTULATE_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_cache_path("postulate")
