import pytest

from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party


@pytest.fixture
def keep(tmp_path):
    return Campaign.create(tmp_path / "the keep #1.hitdice", "wounds", 1, sample_party())
