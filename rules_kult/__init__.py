"""Kult. Each rule has its own file; `system.py` puts them together."""
