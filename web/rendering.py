from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Every form, allauth's included, is drawn by the site's own templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
