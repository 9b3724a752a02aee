"""How Kult's characters are made, grow, heal and change arms."""
