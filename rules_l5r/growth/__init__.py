"""How this game's characters are made, grow, heal and change arms."""
