"""Web Push: the installable app, the devices that have alerts on, and what an alert says."""
