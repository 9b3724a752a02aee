"""The guard against stale edits, for the admin's forms."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.http import HttpRequest

from web.edits import guard

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class GuardedEdits(ModelAdmin):
    """Saves only what the operator changed, and never over another's change."""

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        found = super().get_object(request, object_id, from_field)
        if found and request.method == "POST" and request.path.endswith("/change/"):
            # The admin saves in a transaction, so the row stays locked until it is written.
            return self.model.objects.select_for_update(no_key=True).filter(pk=found.pk).first()
        return found

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form_class: Any = super().get_form(request, obj, change=change, **options)
        if obj is None:
            return form_class

        class GuardedForm(form_class):  # type: ignore[misc]
            def __init__(self, *args: Any, **options: Any) -> None:
                super().__init__(*args, **options)
                for field in self.fields.values():
                    # The admin's wrapper does not pass this on, and the guard asks for it.
                    if isinstance(field.widget, RelatedFieldWidgetWrapper):
                        wrapper: Any = field.widget
                        wrapper.allow_multiple_selected = wrapper.widget.allow_multiple_selected
                guard(self)

        return GuardedForm
