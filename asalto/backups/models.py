from django.db import models


class Restoration(models.Model):
    """Proof that a restore was committed, which tells `asalto.backups.staging` to put its keys in place."""

    token = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return self.token
