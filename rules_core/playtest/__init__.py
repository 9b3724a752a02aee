"""Fights written as TOML, with scripted dice and an expected end. See docs/playtests.md."""
