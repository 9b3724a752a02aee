from django.apps import AppConfig


class RecruitingConfig(AppConfig):
    name = "recruiting"

    def ready(self) -> None:
        from campaigns.actions import seat_filled
        from recruiting.applying import follow_seat

        seat_filled.connect(follow_seat)
