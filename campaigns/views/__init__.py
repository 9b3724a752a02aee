"""The pages that set a campaign up and run its table."""
