"""Finding players: the public list of games, applications and profiles."""
