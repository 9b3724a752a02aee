import pytest

from tests.commands.shell import Shell


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path / "data")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("demo") / "data")
    shell.run("demo", "--no-serve", "--password", "sesame street")
    return shell
