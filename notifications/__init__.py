"""The outbox, nudges and digests. Nothing below calls this: its sweep reads what has happened."""
