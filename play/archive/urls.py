from django.urls import path

from play import erasing
from play.archive import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("c/<slug:slug>/export/", views.export_campaign, name="export_campaign"),
    path("c/<slug:slug>/delete/", erasing.delete_campaign, name="delete_campaign"),
    path("accounts/delete/", erasing.delete_account, name="delete_account"),
]
