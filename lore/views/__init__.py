"""The addresses under `/c/SLUG/pages/`."""
