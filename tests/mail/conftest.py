from tests.mail.server import smtp  # noqa: F401
