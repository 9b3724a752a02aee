"""Two web servers and a worker that share no folder: only PostgreSQL, Redis, a bucket and copies of the secrets."""

import io
import re
import shutil
from contextlib import closing
from zipfile import ZipFile

import pytest
import requests
from PIL import Image

from dice.verifier import verify
from tests.production.stack import Stack
from tests.servers import BucketServer, RedisServer, free_port, postgres, running, stopped, wait_for

MACHINES = ("north", "south", "worker", "beat")


@pytest.fixture(scope="module")
def machines(programs, tmp_path_factory):
    if not shutil.which("minio"):
        pytest.skip("MinIO is missing. From conda-forge: micromamba install minio-server")
    folder = tmp_path_factory.mktemp("machines")
    with (
        postgres() as database,
        running(RedisServer()) as redis,
        running(BucketServer(folder / "bucket")) as bucket,
        closing(Stack(folder, REDIS_URL=redis.url)) as stack,
    ):
        stack.shell.run("write_secrets", secrets := folder / "secrets")
        (secrets / "database").write_text(database + "\n")
        (secrets / "storage").write_text(bucket.url + "\n")
        stack.bucket, south = bucket, free_port()
        stack.south = f"http://127.0.0.1:{south}"

        def machine(name):
            mount = shutil.copytree(secrets, folder / name / "mount")
            files = {"ASALTO_SECRET_KEY": "secret_key", "DATABASE_URL": "database", "ASALTO_STORAGE_URL": "storage"}
            env = {f"{setting}_FILE": str(mount / file) for setting, file in files.items()}
            return env | {"ASALTO_KEYS": str(mount), "ASALTO_DATA": str(folder / name / "data")}

        stack.start("worker", **machine("worker"))
        stack.start("beat", **machine("beat"))
        stack.start("web", "north", **machine("north"))
        stack.start("web", "south", south, ASALTO_WORKERS="2", **machine("south"))
        wait_for(lambda: stack.exited() or all("Ctrl-C" in stack.log(name) for name in ("north", "south")))
        assert stack.exited() == {}
        stack.shell.env |= machine("operator") | {"DATABASE_URL": database}
        yield stack


@pytest.fixture(scope="module")
def fight(machines):
    [fight] = machines.seed(1)
    fight.bea.site = machines.south
    return fight


def post_a_picture(player, site, text):
    Image.new("RGB", (16, 16), "red").save(picture := io.BytesIO(), "PNG")
    path, data = player.send(player.path).form("Post", {"text": text, "action": "roll", "dice": "2d6"})
    files = {"picture": ("red.png", picture.getvalue())}
    as_a_browser = {"headers": {"Accept": "text/html"}, "cookies": player.cookies}
    return requests.post(site + path, data, files=files, timeout=90, **as_a_browser)


def test_starting_together_migrates_once(machines):
    assert machines.sql("SELECT DISTINCT count(*) FROM django_migrations GROUP BY app, name") == [1]
    wait_for(lambda: machines.health()[1]["sweep_age_seconds"] is not None)
    assert [name for name in MACHINES if "Traceback" in machines.log(name)] == []


def test_they_play_one_fight(machines, fight):
    fight.ana.plan("Sent to the north.")
    fight.bea.plan("Sent to the south.")
    assert fight.resolved() == [1]

    # The form comes from one server, and goes to the other.
    assert post_a_picture(fight.ana, machines.south, "Look at this.").status_code == 200
    [shown] = fight.ana.send(fight.ana.path).soup.select(".prose img")
    assert Image.open(io.BytesIO(fight.ana.send(shown["src"]).raw)).size == (16, 16)

    fight.pass_deadline()
    wait_for(lambda: fight.resolved() == [1, 2])
    campaign = re.match(r"/c/[^/]+/", fight.ana.path)[0]
    verdict = verify(fight.bea.send(f"{campaign}dice.json").raw)
    assert (verdict.key, verdict.checked > 1) == ((machines.folder / "secrets/current").read_text().strip(), True)

    # The worker writes the book, with the picture that the south stored, and the north hands it over.
    book = ZipFile(io.BytesIO(fight.ana.send(f"{campaign}book.epub").raw))
    assert any(b"Sent to the south." in book.read(name) for name in book.namelist())
    assert any(name.endswith((".webp", ".jpg", ".png")) for name in book.namelist())
    kept = {path.name for name in MACHINES for path in machines.folder.glob(f"{name}/data/*")}
    assert not kept & {"keys", "secret_key", "uploads"}

    machines.shell.run("backup", backup := machines.folder / "site.zip")
    assert len([name for name in ZipFile(backup).namelist() if name.startswith("files/uploads/")]) == 1


def test_without_the_bucket_a_post_with_a_picture_comes_back(machines, fight):
    with stopped(machines.bucket):
        answer = post_a_picture(fight.bea, machines.url, "Do not lose this.")
        assert fight.bea.send(fight.bea.path).status == 200
    assert machines.health()[1]["storage"] == "unreachable"
    assert (answer.status_code, "Do not lose this." in answer.text) == (503, True)
