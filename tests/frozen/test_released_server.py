"""`serve` still answers a release's requests, with all that it sent then. Never edit a release's folder to pass."""

import pytest

from tests.support import hosting, releasing
from tests.support.paths import FROZEN
from tests.support.requirements import WEB
from tests.support.shapes import lost

RELEASES = sorted(path.parent for path in FROZEN.glob("release-*/serve.json"))
pytestmark = [
    pytest.mark.needs(*WEB),
    pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name),
]


@pytest.mark.slow
def test_no_route_request_or_key_is_lost_or_changes_type(folder, tmp_path):
    assert not lost(releasing.read(folder, "serve"), hosting.spoken(folder, tmp_path))


@pytest.mark.slow
def test_a_served_game_goes_on_at_the_links_that_it_had(folder, tmp_path):
    hosting.resume_a_served_game(folder, tmp_path)
