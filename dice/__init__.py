"""The signed dice ledger, and its verifier. The format is in docs/dice.md."""
