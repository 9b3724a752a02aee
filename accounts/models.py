from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    language = models.CharField(max_length=8, blank=True)
    """Empty follows the browser."""
    time_zone = models.CharField(max_length=64, default="UTC")
    is_sample = models.BooleanField(default=False)
    """Made by `demo`, with a password that was printed on a console."""
