"""The list of games: what strangers may know of a campaign, and putting one on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.locking import needs_lock
from campaigns.measured_pace import MeasuredPace, measure
from campaigns.models import Campaign, Member
from campaigns.notices import tell_the_table
from recruiting.models import Listing

MAX_SEATS = 20


@dataclass(frozen=True)
class Game:
    """A listed campaign. Only its GMs are named, and nothing of its story is told."""

    listing: Listing
    gms: list[User]
    players: int
    pace: MeasuredPace

    @property
    def campaign(self) -> Campaign:
        return self.listing.campaign

    @property
    def open_seats(self) -> int:
        return max(0, self.listing.seats - self.players)

    @property
    def language(self) -> str:
        return dict(settings.LANGUAGES)[self.listing.language]


def listed() -> QuerySet[Listing]:
    """Newest campaign first."""
    listings = Listing.objects.filter(is_listed=True, campaign__taken_down_at=None)
    return listings.select_related("campaign").order_by("-campaign__created_at", "pk")


def games_of(listings: Sequence[Listing]) -> list[Game]:
    """The listings with their figures, in four queries however many there are."""
    return with_paces(unmeasured_games(listings))


def with_paces(games: Sequence[Game]) -> list[Game]:
    paces = measure([game.campaign for game in games])
    return [replace(game, pace=paces[game.campaign.pk]) for game in games]


def unmeasured_games(listings: Sequence[Listing]) -> list[Game]:
    """Games to choose among, with no pace until `with_paces` measures it."""
    campaigns = [listing.campaign for listing in listings]
    tables: dict[int, list[Member]] = {campaign.pk: [] for campaign in campaigns}
    for member in Member.objects.filter(campaign__in=campaigns, removed=False).select_related("user").order_by("pk"):
        tables[member.campaign_id].append(member)
    return [
        Game(
            listing,
            gms=[member.user for member in tables[listing.campaign_id] if member.is_gm and member.user],
            players=sum(not member.is_gm for member in tables[listing.campaign_id]),
            pace=MeasuredPace(None, None),
        )
        for listing in listings
    ]


def listed_game(slug: str) -> Game:
    """An unlisted campaign answers like a missing one."""
    return games_of([get_object_or_404(listed(), campaign__slug=slug)])[0]


def listing_of(campaign: Campaign) -> Listing:
    """The stored listing, or the one that its form starts from."""
    stored = Listing.objects.filter(campaign=campaign).first()
    return stored or Listing(campaign=campaign, language=campaign.language or settings.LANGUAGE_CODE)


def openings(campaign: Campaign) -> list[str]:
    """The ways in which a campaign is public now, among `notices.OPENINGS`."""
    return ["opened"] * campaign.is_open + ["listed"] * listing_of(campaign).is_listed


def open_seats(campaign: Campaign) -> int:
    return max(0, listing_of(campaign).seats - campaign.members.filter(removed=False, is_gm=False).count())


@needs_lock
def set_listing(campaign: Campaign, **fields: Any) -> None:
    """Changes the listing. The table is told when that puts the campaign on the list."""
    listing = listing_of(campaign)
    was_listed = listing.is_listed
    for name, value in fields.items():
        setattr(listing, name, value)
    listing.save()
    if listing.is_listed and not was_listed:
        tell_the_table(campaign, "listed")
