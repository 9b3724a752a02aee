"""The GM's outline of the story: its chapters, and the order of their scenes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import chapters
from campaigns.forms import ChapterForm
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from rules_core.forms import folded
from web.edits import guard


@campaign_view(gm=True)
def outline(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "campaigns/chapters.html", parts=chapters.outline(viewer))


@campaign_view(gm=True)
def new_chapter(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, form = viewer.campaign, ChapterForm(viewer, None, request.POST or None)
    back, earlier = reverse("chapters", args=[campaign.slug]), chapters.chapters_of(campaign)
    if form.is_bound and len(earlier) >= chapters.MAX_CHAPTERS:
        form.add_error(None, _("A campaign can have at most %(most)d chapters.") % {"most": chapters.MAX_CHAPTERS})
    # As after Save, Back and Save.
    if form.is_valid() and folded(form.cleaned_data["title"]) in (folded(chapter.title) for chapter in earlier):
        form.add_error("title", _("There is already a chapter with that title."))
    if not form.is_valid():
        return form_page(request, viewer, form, _("New chapter"), back=back)
    title = form.cleaned_data["title"]
    chapters.edit_chapter(chapters.add_chapter(campaign, title), title, form.cleaned_data.get("scenes", ()))
    return redirect(back)


@campaign_view(gm=True)
def edit_chapter(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    chapter = get_object_or_404(viewer.campaign.chapters, uid=uid)
    back = reverse("chapters", args=[viewer.campaign.slug])
    if "move" in request.POST:
        chapters.move_chapter(chapter, later=request.POST["move"] == "later")
    elif "delete" in request.POST:
        chapters.delete_chapter(chapter)
    else:
        form = guard(ChapterForm(viewer, chapter, request.POST or None))
        if not form.is_valid():
            return page(request, viewer, "campaigns/chapter.html", form.is_bound, form=form, title=chapter, back=back)
        chapters.edit_chapter(chapter, form.cleaned_data["title"], form.cleaned_data.get("scenes", ()))
    return redirect(f"{back}#c{uid}")
