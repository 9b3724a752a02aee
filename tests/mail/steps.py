from notifications.models import Mail
from tests.visitor import Visitor

ANA, BEA, EVA = EVERYONE = [f"{name}@example.com" for name in ("ana", "bea", "eva")]


def queue_mail(*addresses, body="Hello"):
    for address in addresses:
        about = {"subject": "Hello", "body": body, "to": [address]}
        Mail.objects.create(key=f"account:{Mail.objects.count()}", kind=Mail.Kind.ACCOUNT, about=about)


def arrived(server):
    return sorted(mail["To"] for mail in server.received)


def health():
    return Visitor().open("/health/").response.json()


def ask_for_reset(address):
    return Visitor().send("/accounts/password/reset/", {"email": address})
