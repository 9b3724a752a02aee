"""What characters gain and lose: features with their bonuses, experience, gear and care. See docs/systems.md."""
