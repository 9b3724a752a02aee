"""The pages of news and search."""

from collections.abc import Iterator

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.requests import UserRequest
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of, viewers_of
from campaigns.views.access import campaign_view, page
from campaigns.writing import passages
from lore import links
from lore import reading as lore
from lore.models import Page
from threads.blocks import speaker_of
from threads.news import latest_news

NEWS_FOR_EACH = 20
HITS_A_PAGE = 25


@login_required
def news(request: UserRequest) -> HttpResponse:
    seats = list(seats_of(request.user))
    found = latest_news(viewers_of(seats), NEWS_FOR_EACH)
    games = [(game.campaign, game.count, game.posts, game.scenes) for game in found]
    return render(request, "play/news.html", {"games": games})


@campaign_view(spectators=True)
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query = request.GET.get("q", "")[:200].replace("\0", "")
    found = passages.search(viewer, query).select_related(
        "entry__scene__campaign", "entry__character", "entry__author__user"
    )
    shown = Paginator(found, HITS_A_PAGE).get_page(request.GET.get("page"))
    hits = [(p.entry, speaker_of(viewer, p.entry, p.entry.character), passages.snippet(p, query)) for p in shown]
    pages = lore.search(viewer, query)
    page_hits = [(each, _snippet(each, query)) for each in pages[:HITS_A_PAGE]] if shown.number == 1 else []
    count = shown.paginator.count + pages.count()
    return page(request, viewer, "play/search.html", query=query, hits=hits, shown=shown, pages=page_hits, count=count)


def _snippet(found: Page, query: str) -> Iterator[tuple[str, bool]]:
    return passages.around_first_hit(passages.excerpt_of(links.as_words(found.html)), query)
