"""What characters gain and spend between fights: features, counters, purchases, conditions, rest and items."""
