"""How much one account may store and do."""
