"""Long work that is done in the background, with a page that shows its progress."""
