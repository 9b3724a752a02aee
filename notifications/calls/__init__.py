"""The outbox's channels that go over HTTPS: which hosts may be called, and what each answer means."""
