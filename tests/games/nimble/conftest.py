import pytest

from tests.games.nimble.table import Table


@pytest.fixture
def t():
    return Table()
