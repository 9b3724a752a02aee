"""An alert as a push service takes it (RFC 8030), which only its device can read (RFC 8291)."""

import json

from django.utils.crypto import salted_hmac

from notifications.calls import hosts
from notifications.letters import as_read_by
from notifications.models import Mail
from notifications.push import alerts, vapid


def call_for(row: Mail) -> hosts.Call | None:
    """None if there is no longer anything to tell."""
    # Here, since it loads a whole web framework, which no page needs.
    from pywebpush import WebPusher

    device = row.device
    assert device
    with as_read_by(device.user):
        alert = alerts.write(device.user, row)
    if alert is None:
        return None
    pusher = WebPusher({"endpoint": device.url, "keys": {"p256dh": device.public_key, "auth": device.auth_secret}})
    headers = {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(alert.lasts.total_seconds())),
        "Urgency": "normal" if row.kind == Mail.Kind.POST else "high",
        # The service keeps only the last of a topic for a device that is off. It must not learn who shares a scene.
        "Topic": salted_hmac("notifications.push", f"{device.uid} {alert.tag}").hexdigest()[:32],
    }
    body = pusher.encode(json.dumps(alert.payload, ensure_ascii=False).encode())["body"]
    return hosts.Call(body, headers | vapid.headers_for(hosts.host_of(device.url)))
