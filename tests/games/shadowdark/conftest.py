import pytest

from tests.games.shadowdark.table import Table


@pytest.fixture
def t():
    return Table()
