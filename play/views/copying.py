"""The page that copies from another of the GM's campaigns."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import Campaign, Character
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from lore import editing
from play import copying
from quotas.limits import OverQuota
from rules_core.forms import folded
from web.fields import NO_LONGER_OFFERED
from web.phrases import listed


class _CopyForm(forms.Form):
    characters = forms.MultipleChoiceField(
        label=gettext_lazy("Characters and creatures"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("Each comes as an NPC, with its sheet as it stands. You can then give it to a player."),
        error_messages=NO_LONGER_OFFERED,
    )
    hidden = forms.BooleanField(label=gettext_lazy("Hidden from players"), required=False, initial=True)
    rules = forms.BooleanField(
        label=gettext_lazy("House rules"),
        required=False,
        help_text=gettext_lazy("They replace this campaign's. Its pages of house rules come too."),
    )

    def __init__(self, source: Campaign, data: Any) -> None:
        super().__init__(data)
        everyone = source.characters.select_related("engagement").order_by("in_bestiary", "pk")
        self.offered = {character.uid: character for character in everyone if not character.is_spent}
        field: Any = self.fields["characters"]
        field.choices = [(uid, _label(character)) for uid, character in self.offered.items()]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["characters"] or self.cleaned_data["rules"]):
            self.add_error(None, _("Tick something to copy."))


def _label(character: Character) -> str:
    if character.in_bestiary:
        return _("%(name)s (bestiary)") % {"name": character.name}
    return _("%(name)s (dead)") % {"name": character.name} if character.is_dead else character.name


@campaign_view(gm=True)
def copy(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sources = copying.sources_for(viewer.member)
    if "from" not in request.GET:
        return page(request, viewer, "cast/sources.html", sources=sources)
    source = get_object_or_404(sources, slug=request.GET["from"].replace("\0", ""))
    form = _CopyForm(source, request.POST or None)
    if form.is_valid():
        try:
            return _copy(request, viewer, source, form)
        except ValidationError as error:
            form.add_error(None if isinstance(error, OverQuota) else "rules", error)
    title = _("Copy from %(title)s") % {"title": source.title}
    return form_page(request, viewer, form, title, submit=_("Copy"), back=request.path)


def _copy(request: HttpRequest, viewer: Viewer, source: Campaign, form: _CopyForm) -> HttpResponse:
    """Copies what was ticked, but for what is here already, as after Save, Back and Save."""
    gm, given = viewer.member, form.cleaned_data
    pages_left_out = copying.copy_house_rules(gm, source) if given["rules"] else []
    with_no_room = [each for each in pages_left_out if not editing.page_titled(viewer, each.title)]
    left_out: list[object] = [each for each in pages_left_out if each not in with_no_room]
    here = {(folded(each.name), each.in_bestiary) for each in (*viewer.active_cast, *viewer.bestiary)}
    copied: list[object] = [_("House rules")] * given["rules"]
    for original in (form.offered[uid] for uid in dict.fromkeys(given["characters"])):
        if (folded(original.name), original.in_bestiary) in here:
            left_out.append(original)
        else:
            copied.append(copying.copy_character(gm, original, hidden=given["hidden"]))
    if copied:
        messages.success(request, _("Copied: %(names)s.") % {"names": listed(copied)})
    if left_out:
        messages.info(request, _("Not copied, as this campaign already has: %(names)s.") % {"names": listed(left_out)})
    if with_no_room:
        message = _("Not copied, as a campaign can have at most %(most)d pages: %(names)s.")
        messages.warning(request, message % {"most": editing.MAX_PAGES, "names": listed(with_no_room)})
    return redirect(reverse("cast" if given["characters"] else "campaign_rules", args=[viewer.campaign.slug]))
