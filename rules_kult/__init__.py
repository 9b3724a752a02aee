"""Kult. Each rule has its own file; `system.py` puts them together."""

import old_names  # noqa: F401
