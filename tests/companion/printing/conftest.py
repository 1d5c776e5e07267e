import pytest
from click.testing import CliRunner

from companion.cli import main


@pytest.fixture
def try_print(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda options: CliRunner().invoke(main, ["print", *options.split()], catch_exceptions=False)


@pytest.fixture
def printed(tmp_path, try_print):
    def make(options):
        result = try_print(options)
        assert result.exit_code == 0, result.output
        return tmp_path / "sobremesa.pdf"

    return make
