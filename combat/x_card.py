"""The X-card, which stops a scene and its fight. Who raised it is stored nowhere."""

from campaigns.locking import needs_lock
from campaigns.models import Scene
from campaigns.notices import post_notice
from combat import deadlines


@needs_lock
def set_x_card(scene: Scene, raised: bool) -> None:
    if raised == scene.is_stopped:
        return
    scene.is_stopped = raised
    scene.save(update_fields=["is_stopped"])
    post_notice(scene, "x_card" if raised else "x_card_lowered", mail=raised)
    deadlines.follow_x_card(scene)
