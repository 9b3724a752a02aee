"""Writing, revealing and deleting a page."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from campaigns.views.pictures import store_chosen, store_pasted
from campaigns.writing import markup, uploads
from lore import attachments, editing, reading, revealing
from lore.forms import AttachmentForm, NewPageForm, PageForm, RevealForm, TextForm
from lore.links import Links
from lore.models import Page
from quotas.limits import OverQuota
from web.edits import guard


@campaign_view(gm=True)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    data, picture_fault = _with_pictures(request, viewer)
    form = NewPageForm(viewer, data, None, title=request.GET.get("title", "")[:100])
    if picture_fault:
        form.add_error("picture", picture_fault)
    if "preview" in request.POST or not form.is_valid():
        return _editor(request, viewer, form)
    given = form.cleaned_data
    made = editing.create_page(
        viewer.member, given["title"], given["text"], given["kind"], is_editable=given["is_editable"]
    )
    revealing.reveal(made, form.audience)
    return redirect(made)


@campaign_view()
def edit(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    edited = reading.page_for(viewer, uid)
    if not (reading.may_edit(viewer, edited) or request.POST):
        return redirect(edited)
    data, picture_fault = _with_pictures(request, viewer)
    form = guard((PageForm if viewer.is_gm else TextForm)(viewer, edited, data, None))
    if picture_fault:
        form.add_error("picture", picture_fault)
    if not reading.may_edit(viewer, edited):
        form.add_error(None, _("The GM has closed this page to edits. Your text is still below."))
    if "preview" in request.POST or not form.is_valid():
        return _editor(request, viewer, form)
    given = form.cleaned_data
    try:
        editing.rewrite(edited, viewer.member, given.get("title", edited.title), given["text"])
    except OverQuota as refusal:
        form.add_error(None, refusal)
        return _editor(request, viewer, form)
    if viewer.is_gm:
        editing.set_options(edited, given["kind"], is_editable=given["is_editable"])
    if form.took_changes:  # type: ignore[attr-defined]
        messages.info(request, _("Someone else changed this page while you were writing. It now has both changes."))
    return redirect(edited)


def _with_pictures(request: HttpRequest, viewer: Viewer) -> tuple[Any, ValidationError | None]:
    """The form's data, and why its pictures are refused. Good ones join its text at once, as a file box is not kept."""
    if not request.FILES:
        return request.POST or None, None
    try:
        stored = store_chosen(viewer, request.FILES)
    except ValidationError as error:
        return request.POST, error
    data = request.POST.copy()
    tags = [uploads.tag(viewer.campaign, uid) for uid in stored]
    data["text"] = "\n\n".join([data.get("text", "").rstrip(), *tags])
    return data, None


def _editor(request: HttpRequest, viewer: Viewer, form: TextForm) -> HttpResponse:
    is_previewing = "preview" in request.POST
    text = form.cleaned_data.get("text", "") if is_previewing and "text" not in form.errors else ""
    preview = Links(viewer).draw(markup.render(text))
    return page(request, viewer, "lore/edit.html", form.is_bound and not is_previewing, form=form, preview=preview)


@require_POST
@campaign_view(redraws=True)
def picture(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return store_pasted(request, viewer)


def _editable(viewer: Viewer, uid: str) -> Page:
    found = reading.page_for(viewer, uid)
    if not reading.may_edit(viewer, found):
        raise Http404
    return found


@require_POST
@campaign_view()
def restore(request: HttpRequest, viewer: Viewer, uid: str, version: str) -> HttpResponse:
    edited = _editable(viewer, uid)
    earlier = get_object_or_404(reading.versions_for(viewer), page=edited, uid=version)
    if viewer.is_gm and "hide" in request.POST:
        editing.keep_for_gm(edited, earlier)
        messages.success(request, _("Players can no longer read that version."))
        return redirect("page_history", viewer.campaign.slug, edited.uid)
    editing.rewrite(edited, viewer.member, edited.title, earlier.text)
    messages.success(request, _("That text is back. The one that it replaced is in the history."))
    return redirect(edited)


@campaign_view(gm=True)
def reveal(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    revealed = reading.page_for(viewer, uid)
    form = guard(RevealForm(viewer, revealed, request.POST or None))
    if not form.is_valid():
        lead = _("New readers get its text and its PDFs as they are now, and none of its earlier versions.")
        title, submit = _("Who reads “%(title)s”") % {"title": revealed.title}, _("Save, and tell new readers")
        return form_page(request, viewer, form, title, lead=lead, submit=submit, back=revealed.get_absolute_url())
    revealing.reveal(revealed, form.audience, form.chosen_scene)
    return redirect(revealed)


@campaign_view(gm=True)
def delete(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    doomed = reading.page_for(viewer, uid)
    if "delete" not in request.POST:
        return page(request, viewer, "lore/delete.html", page=doomed)
    editing.delete_page(doomed)
    messages.success(request, _("The page “%(title)s” is deleted.") % {"title": doomed.title})
    return redirect("pages", viewer.campaign.slug)


@campaign_view()
def attach(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    edited = _editable(viewer, uid)
    removable = edited.attachments.all() if viewer.is_gm else edited.attachments.filter(uploader=viewer.member)
    if "remove" in request.POST:
        for attachment in removable.filter(uid=request.POST["remove"].replace("\0", "")):
            attachments.remove(edited, attachment)
        return redirect(request.path)
    form = AttachmentForm(request.POST, request.FILES) if request.method == "POST" else AttachmentForm()
    if form.is_valid():
        try:
            attachments.attach(edited, viewer.member, *form.cleaned_data["pdf"])
        except ValidationError as error:
            form.add_error("pdf", error)
        else:
            return redirect(edited)
    limits = {"size": attachments.MAX_MEGABYTES, "count": attachments.MAX_ON_A_PAGE}
    form.fields["pdf"].help_text = _("Up to %(size)d MB each, and %(count)d on a page.") % limits
    return page(request, viewer, "lore/attach.html", form.is_bound, page=edited, form=form, removable=removable)
