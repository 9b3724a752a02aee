"""A campaign's catalogue: the techniques, advantages, items and conditions that its sheets pick from."""

from dataclasses import replace

from django.conf import settings

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Catalogue
from campaigns.viewer import Viewer
from rules_core.codec import dump, load
from rules_core.growth.features import Feature, Features
from web.translating import in_language

MAX_ENTRIES = 300


def catalogue_of(campaign: Campaign) -> Features:
    """All of it, the GM's secrets too."""
    if stored := Catalogue.objects.filter(campaign=campaign).first():
        return tuple(load(Feature, feature) for feature in stored.features)
    growth = campaign.system.growth
    with in_language(campaign.language or settings.LANGUAGE_CODE):
        return growth.catalogue() if growth else ()


def visible_catalogue(viewer: Viewer) -> Features:
    return tuple(feature for feature in catalogue_of(viewer.campaign) if viewer.is_gm or not feature.is_secret)


def copy_for_a_sheet(entry: Feature) -> Feature:
    return replace(entry, is_secret=False)


@needs_lock
def set_catalogue(campaign: Campaign, features: Features) -> None:
    Catalogue.objects.update_or_create(campaign=campaign, defaults={"features": [dump(each) for each in features]})
