from __future__ import annotations

from pathlib import Path
from typing import Any


def export_look(env: Any, folder: Path) -> dict[str, Any]:
    return {}
