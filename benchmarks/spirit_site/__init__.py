"""A django-spirit site. It runs in an environment of its own, where nothing of Asalto is installed."""
