"""A throwaway Dovecot on loopback, with one mailbox."""

import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.channels.services import AUTHORITY
from tests.servers import free_port, listens, wait_for

PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
PASSWORD = "p@ss/word"
_CONFIG = """
protocols = imap
listen = 127.0.0.1
base_dir = {folder}/run
state_dir = {folder}/run
log_path = {folder}/log
default_login_user = {login_user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
mail_location = maildir:{folder}/mail
ssl_cert = <{folder}/tls.pem
ssl_key = <{folder}/tls.pem
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


@contextmanager
def dovecot():
    """Gives its port."""
    import grp

    # Dovecot reads no mail as root.
    user = pwd.getpwnam("dovecot") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
    names["login_user"] = "dovenull" if os.geteuid() == 0 else user.pw_name
    with tempfile.TemporaryDirectory(prefix="asalto-dovecot-") as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        shutil.chown(folder / "mail", user.pw_uid, user.pw_gid)
        AUTHORITY.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "tls.pem")
        (folder / "conf").write_text(_CONFIG.format(folder=folder, port=port, password=PASSWORD, **names))
        with subprocess.Popen([PROGRAM, "-F", "-c", folder / "conf"]) as server:
            try:
                wait_for(lambda: server.poll() is not None or listens(port))
                assert server.poll() is None, "Dovecot did not start, for the reason above."
                yield port
            finally:
                server.terminate()
