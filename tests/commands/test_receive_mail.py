import subprocess
from email import message_from_bytes, policy

from tests.commands.shell import Shell

REPLIES = {"ASALTO_REPLY_ADDRESS": "mesa@rol.example.org"}
PUBLIC_KEY = "from notifications.models import PushKey; print(PushKey.objects.get().pem)"


def pipe(shell, raw):
    done = subprocess.run(shell.command("receive_mail"), env=shell.env, input=raw, capture_output=True, timeout=600)
    return done.returncode, (done.stdout + done.stderr).decode().strip()


def test_a_restored_site_keeps_its_push_key_and_takes_a_reply_from_standard_input(tmp_path):
    # Not the shared demo, whose whisper another test may have swept.
    demo = Shell(tmp_path / "demo")
    demo.run("demo", "--no-serve")
    demo.run("backup", file := tmp_path / "site.zip")
    site = Shell(tmp_path / "site", **REPLIES)
    site.run("restore", file)
    key = demo.run("shell", "-v0", "-c", PUBLIC_KEY)
    assert ("PRIVATE KEY" in key, site.run("shell", "-v0", "-c", PUBLIC_KEY)) == (True, key)

    site.run("sweep")
    mails = [message_from_bytes(path.read_bytes(), policy=policy.default) for path in site.data.glob("mail/*.eml")]
    whisper = next(mail for mail in mails if "ZAFIRO" in mail.get_body("plain").get_content() and mail["Reply-To"])
    raw = f"From ana@example.com Mon Mar 1\nFrom: {whisper['To']}\nTo: {whisper['Reply-To']}\n\nEntendido.\n".encode()
    assert [pipe(site, raw), pipe(site, raw)] == [(0, "Posted."), (0, "Already received.")]


def test_a_mail_server_is_told_to_try_later_while_the_site_is_not_ready(tmp_path):
    for settings, cause in (({}, "ASALTO_REPLY_ADDRESS is not set"), (REPLIES, "There is no site")):
        status, said = pipe(Shell(tmp_path / "nothing", **settings), b"")
        assert (status, cause in said) == (75, True)
