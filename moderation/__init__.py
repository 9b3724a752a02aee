"""What the operator does about people and campaigns: reports, measures and their record."""
