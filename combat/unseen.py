"""Numbers that tell hidden fighters apart.

A fighter gets the next one when players notice it, so that no number counts those still unnoticed. Numbers run on
through a scene's fights, since its thread tells them all. They are kept among the fight's words, which every lens has.
"""

from campaigns.viewer import UNSEEN
from combat.models import Fight
from rules_core.system import AnyFight


def number_the_noticed(fight: Fight, state: AnyFight) -> None:
    """Numbers the hidden fighters that have just been noticed. The caller saves the fight."""
    keys = [UNSEEN + fighter.id for fighter in state.fighters if fighter.hidden and fighter.noticed]
    if all(key in fight.words for key in keys):
        return
    earlier = fight.scene.fights.exclude(pk=fight.pk).values_list("words", flat=True)
    numbers = {key: text for words in (*earlier, fight.words) for key, text in words.items() if key.startswith(UNSEEN)}
    for key in keys:
        numbers.setdefault(key, str(len(numbers) + 1))
    fight.words |= numbers
