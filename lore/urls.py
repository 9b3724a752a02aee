from django.urls import include, path

from lore.views import reading, writing

in_pages = [
    path("", reading.index, name="pages"),
    path("new/", writing.new, name="new_page"),
    path("picture/", writing.picture, name="add_page_picture"),
    path("<slug:uid>/", reading.show, name="page"),
    path("<slug:uid>/edit/", writing.edit, name="edit_page"),
    path("<slug:uid>/history/", reading.history, name="page_history"),
    path("<slug:uid>/history/<slug:version>/", writing.restore, name="restore_page"),
    path("<slug:uid>/reveal/", writing.reveal, name="reveal_page"),
    path("<slug:uid>/delete/", writing.delete, name="delete_page"),
    path("<slug:uid>/files/", writing.attach, name="attach_to_page"),
    path("<slug:uid>/files/<slug:file>/", reading.download, name="attachment"),
]

urlpatterns = [path("c/<slug:slug>/pages/", include(in_pages))]
