"""`python -m tests.released.store VERSION` keeps what this version stores, in a new folder beside this file."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.commands.shell import Shell

HERE = Path(__file__).parent
SLUGS = ("kult-demo", "l5r-demo")
# Known to everyone, so that the stored files hold no secret.
KEY = bytes(range(32))


def install_key(data):
    public = Ed25519PrivateKey.from_private_bytes(KEY).public_key().public_bytes_raw().hex()
    (data / "keys").mkdir(parents=True)
    (data / "keys" / f"{public}.key").write_text(KEY.hex())
    (data / "keys" / "current").write_text(public)
    (data / "secret_key").write_text("known to everyone")


def inside(shell, step):
    code = f"import json; from tests.released import inside; print(json.dumps(inside.{step}()))"
    return json.loads(shell.run("shell", "--no-imports", "-c", code).splitlines()[-1])


def store(folder, shell):
    install_key(shell.data)
    shell.run("demo", "--no-serve", "--password", "released")
    inside(shell, "furnish")
    found = {"read": inside(shell, "read"), "rows": inside(shell, "rows")}
    folder.mkdir()
    (folder / "found.json").write_text(json.dumps(found, ensure_ascii=False, indent=1) + "\n", "utf-8")
    for slug in SLUGS:
        shell.run("export_campaign", slug, folder / f"{slug}.zip")
        (folder / f"{slug}-dice.json").write_text(shell.run("export_ledger", slug))
    shell.run("backup", folder / "backup.zip")
    shutil.copytree(shell.data / "uploads", folder / "site" / "uploads")
    with closing(sqlite3.connect(shell.data / "asalto.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "site" / "asalto.sqlite3")])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        store(HERE / sys.argv[1], Shell(Path(scratch) / "data"))
