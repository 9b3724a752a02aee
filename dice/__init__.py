"""The signed dice ledger, and its verifier. The format is in docs/dice.md."""

import old_names  # noqa: F401
