"""Pages and actions that span apps: home, the thread, sheets, samples."""
