from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        from notifications.push import devices

        user_logged_out.connect(devices.forget_this_one)
        password_changed.connect(devices.forget_the_others)
        password_reset.connect(devices.forget_the_others)
