"""The site as a whole: settings, addresses and commands."""
