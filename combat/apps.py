from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns.actions import seat_filled
        from combat.absences import follow_seat

        seat_filled.connect(follow_seat)
