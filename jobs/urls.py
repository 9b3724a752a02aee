from django.urls import path

from jobs import views

urlpatterns = [
    path("jobs/", views.jobs, name="jobs"),
    path("jobs/<slug:uid>/", views.job, name="job"),
    path("jobs/<slug:uid>/file/", views.job_file, name="job_file"),
]
