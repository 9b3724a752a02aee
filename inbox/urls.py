from django.urls import path

from inbox import views

urlpatterns = [path("answer/<slug:token>/", views.answer_link, name="answer_link")]
