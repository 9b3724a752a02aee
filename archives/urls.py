from django.urls import path

from archives import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("c/<slug:slug>/export/", views.export_campaign, name="export_campaign"),
    path("c/<slug:slug>/book.html", views.book, name="book"),
    path("c/<slug:slug>/book.epub", views.epub, name="epub"),
]
