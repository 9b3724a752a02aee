from tests.factories import UserFactory
from tests.mail.steps import ask_for_reset


def test_a_reset_arrives_without_a_sweep_and_is_marked_as_automatic(site, smtp):
    ask_for_reset(UserFactory(username="ana").email)
    mail = smtp.wait_for_mail("ana@example.com")
    assert "/accounts/password/reset/key/" in mail.get_content()
    assert mail["Auto-Submitted"] == "auto-generated"
