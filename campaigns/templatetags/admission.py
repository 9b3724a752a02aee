from django import template

from campaigns import admission

register = template.Library()
register.filter("may_sign_up", admission.may_sign_up)
