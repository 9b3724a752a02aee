"""The guard against stale edits: a form changes only what its sender changed, and never over another's change."""

from web.edits.merging import guard, keep_typing

__all__ = ["guard", "keep_typing"]
