from tests.factories import UserFactory
from tests.visitor import Visitor


def ask_for_reset(address):
    return Visitor().send("/accounts/password/reset/", {"email": address})


def test_a_reset_arrives_without_a_sweep_and_is_marked_as_automatic(site, smtp):
    ask_for_reset(UserFactory(username="ana").email)
    mail = smtp.wait_for_mail("ana@example.com")
    assert "/accounts/password/reset/key/" in mail.get_content()
    assert mail["Auto-Submitted"] == "auto-generated"
