import errno
from pathlib import Path

import pytest
from django.core.mail import EmailMessage

from notifications.mail_folder import MailFolder


def test_a_full_disk_leaves_no_part_of_a_mail_in_the_folder(settings, tmp_path, monkeypatch):
    def fill_up(path, content):
        with path.open("wb") as file:
            file.write(content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.DATA_DIR = tmp_path
    message = EmailMessage("Hello", "Hello", to=["ana@example.com"])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        with pytest.raises(OSError, match="No space"):
            MailFolder().send_messages([message])
    MailFolder().send_messages([message])
    assert [path.suffix for path in (settings.DATA_DIR / "mail").iterdir()] == [".eml"]
