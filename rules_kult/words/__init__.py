"""How Kult is told."""
