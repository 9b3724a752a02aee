"""The outbox, nudges and digests. Nothing below calls this: its sweep reads what has happened."""

import old_names  # noqa: F401
