from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """The renderer that draws every form, allauth's included, with the site's own templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
