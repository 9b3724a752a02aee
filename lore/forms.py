from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaigns.form_parts import ReadersForm
from campaigns.models import Scene
from campaigns.viewer import Viewer
from campaigns.writing import markup, whispers
from campaigns.writing.images import PicturesField
from lore import attachments, editing, links, merging, reading
from lore.models import Page
from rules_core.audience import GM_ONLY, Audience
from web.fields import NO_LONGER_OFFERED, Line, Prose
from web.text import clean_prose

_VERSIONS_TO_JOIN = 50
"""How many edits behind a page may be, and still have its changes joined with them."""
_KINDS = {
    Page.Kind.LORE: _("Lore"),
    Page.Kind.HANDOUT: _("A handout"),
    Page.Kind.RULES: _("House rules"),
    Page.Kind.NOTES: _("Notes"),
}


class TextForm(forms.Form):
    """All that a player may change in a page."""

    text = Prose(
        label=_("Text"),
        rows=14,
        max_length=editing.MAX_PAGE_LENGTH,
        required=False,
        help_text=_("Write as in a post. [[Title]] links to another page."),
    )
    picture = PicturesField(
        label=_("Attach pictures"),
        help_text=_("They go at the end. To put one elsewhere, paste it or drop it into the text."),
    )

    def __init__(self, viewer: Viewer, page: Page | None, data: Any, files: Any = None) -> None:
        super().__init__(data, files, initial=vars(page).copy() if page else {})
        self.viewer, self.page = viewer, page

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        markup.limit_size(text)
        if whispers.looks_private(links.as_words(text)):
            raise forms.ValidationError(
                _("Its tags look like a whisper's. A page has no whispers: give the secret a page of its own.")
            )
        markup.render(text)
        return text

    def join_text(self, was_shown: Callable[[str], bool], sent: str | None) -> str | None:
        """For `guard`: the text with both this edit and those made since its page was drawn."""
        mine = clean_prose(sent or "")
        if self.page is None or len(mine) > editing.MAX_PAGE_LENGTH:
            return None
        earlier = reading.versions_for(self.viewer).filter(page=self.page).order_by("-pk")
        original = next(filter(was_shown, earlier.values_list("text", flat=True)[:_VERSIONS_TO_JOIN]), None)
        return None if original is None else merging.merged(original, self.page.text, mine)


class PageForm(TextForm):
    title = Line(label=_("Title"), max_length=100)
    kind = forms.ChoiceField(label=_("Kind"), choices=_KINDS.items())
    is_editable = forms.BooleanField(
        label=_("Players who read it can edit it"),
        required=False,
        help_text=_("They then see it as you typed it, with the titles in its links."),
    )

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        if set(title) & set("[]|"):
            raise forms.ValidationError(_("A title cannot have [, ] or |, since links are typed with them."))
        twin = editing.page_titled(self.viewer, title)
        if twin and twin != self.page:
            link = format_html('<a href="{}" target="_blank">{}</a>', twin.get_absolute_url(), twin.title)
            message = _("There is already a page called {title}. Edit that one, or choose another title.")
            raise forms.ValidationError(format_html(str(message), title=link))
        return title


class NewPageForm(PageForm, ReadersForm):
    def __init__(self, viewer: Viewer, data: Any, files: Any, title: str) -> None:
        super().__init__(viewer, None, data, files)
        self.initial["title"] = title
        self.fields["readers"].required = True
        self.offer_readers(viewer, GM_ONLY)

    def clean(self) -> None:
        super().clean()
        if self.viewer.campaign.pages.count() >= editing.MAX_PAGES:
            self.add_error(None, _("A campaign can have at most %(most)d pages.") % {"most": editing.MAX_PAGES})


class RevealForm(ReadersForm):
    scene = forms.ChoiceField(
        label=_("Tell its new readers in"),
        required=False,
        help_text=_("Anyone who is not in that scene is told where they last were."),
        error_messages=NO_LONGER_OFFERED,
    )

    def __init__(self, viewer: Viewer, page: Page, data: Any) -> None:
        super().__init__(data)
        self.fields["readers"].required = True
        self.offer_readers(viewer, Audience.parse(page.audience))
        with_players = viewer.scenes().filter(is_archived=False).exclude(audience=str(GM_ONLY))
        self._scenes = {scene.uid: scene for scene in with_players.order_by("is_off_topic", "-position")}
        field: Any = self.fields["scene"]
        field.choices = [("", _("The scene where they last were")), *self._scenes.items()]

    @property
    def chosen_scene(self) -> Scene | None:
        return self._scenes.get(self.cleaned_data["scene"])


class AttachmentForm(forms.Form):
    pdf = forms.FileField(
        label=_("PDF"),
        widget=forms.FileInput({"accept": "application/pdf, .pdf"}),
        error_messages={"required": _("Choose a PDF.")},
    )

    def clean_pdf(self) -> tuple[str, bytes]:
        upload = self.cleaned_data["pdf"]
        attachments.check_size(upload.size)
        content = upload.read()
        attachments.check_content(content)
        return upload.name, content
