"""The forms of fights and of their pace."""
