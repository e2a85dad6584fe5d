import pytest

from tests.browser.conftest import browser as browser
from tests.site.harness import hosted


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("host")) as site:
        yield site
