"""How the game is told."""
