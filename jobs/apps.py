from django.apps import AppConfig
from django.db.models.signals import post_delete


class JobsConfig(AppConfig):
    name = "jobs"

    def ready(self) -> None:
        from jobs import files  # Models cannot be imported before Django is set up.

        # A signal, because jobs also go with their campaign or their account.
        post_delete.connect(files.delete_with_job, self.get_model("Job"))
