"""Keeping a sheet's features and a fighter's alike: during a fight, and when it is rewound."""

from dataclasses import replace

from rules_core.events import Event, FeatureDropped, FeatureSet
from rules_core.growth.features import Feature, Features, find, with_feature
from rules_core.growth.kit import Kit


def carried_back(on_sheet: Features, kit: Kit) -> Features:
    """A sheet's features with what the fight has done to them."""
    features = tuple(each for each in on_sheet if not each.counts_in_a_fight or find(kit.features, each.key))
    for feature in kit.features:
        features = with_feature(features, feature)
    return features


def carried_in(who: str, on_sheet: Features, kit: Kit) -> list[Event]:
    """The events that bring a fighter's features in line with the sheet's."""
    wanted = tuple(feature for feature in on_sheet if feature.counts_in_a_fight)
    events: list[Event] = [FeatureDropped(who, each) for each in kit.features if find(wanted, each.key) is None]
    for feature in wanted:
        before = find(kit.features, feature.key)
        if feature != before:
            events.append(FeatureSet(who, feature, is_news=before is None or not _differ_in_counts(before, feature)))
    return events


def _differ_in_counts(before: Feature, after: Feature) -> bool:
    return replace(before, used=after.used, quantity=after.quantity) == after


def kept(before: Kit, event: FeatureSet | FeatureDropped, rewound: Kit) -> list[Event]:
    """A change of features made again after a rewind, which has given back the uses of the play that it undid."""
    who, changed = event.fighter, event.feature
    then, now = find(before.features, changed.key), find(rewound.features, changed.key)
    if then is None or now is None:
        return [event] if isinstance(event, FeatureSet) else []
    given_back = now.quantity - then.quantity
    if isinstance(event, FeatureDropped):
        return [FeatureSet(who, replace(now, quantity=given_back))] if given_back > 0 else [event]
    again = replace(
        changed,
        used=max(0, changed.used + now.used - then.used),
        quantity=max(0, changed.quantity + given_back),
        rounds=now.rounds if changed.rounds == then.rounds else changed.rounds,
    )
    return [replace(event, feature=again)]
