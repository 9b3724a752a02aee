"""A receipt is a signed record kept outside the site. If the chain no longer holds it, history was rewritten."""

import base64
import email
import email.policy
import json
import re
import textwrap

from dice.verifier import Findings, Json, Unsound, is_signed

_BEGIN, _END = "-----BEGIN ASALTO RECEIPT-----", "-----END ASALTO RECEIPT-----"
_SIG = 128


def write_receipt(body: str, sig: str) -> str:
    """A record's receipt, in short lines of letters that no mail program wraps or encodes."""
    packed = base64.urlsafe_b64encode((sig + body).encode()).decode().rstrip("=")
    return "\n".join([_BEGIN, *textwrap.wrap(packed, 64, break_on_hyphens=False), _END])


def receipts_in(raw: bytes) -> list[Json]:
    """The receipts in a saved mail, in any text that they were pasted into, or in one record as JSON."""
    try:
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
        parts = email.message_from_bytes(raw, policy=email.policy.compat32).walk()
        decoded = (part.get_payload(decode=True) for part in parts if part.get("Content-Transfer-Encoding"))
        text = "".join(part.decode(errors="replace") for part in decoded if isinstance(part, bytes)) or text
        blocks = (rest.partition(_END)[0] for rest in text.split(_BEGIN)[1:])
        packed = [base64.urlsafe_b64decode(re.sub(r"<[^<>]*>|[^\w-]", "", block) + "==").decode() for block in blocks]
        found = [{"sig": each[:_SIG], "body": each[_SIG:]} for each in packed] or [json.loads(text)]
        return [{"sig": str(r["sig"]), "body": r["body"], "record": dict(json.loads(r["body"]))} for r in found]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Unsound("The receipt file holds no readable receipt.") from None


def check_receipts(found: Findings, receipts: list[Json]) -> None:
    """Raises `Unsound` unless the ledger holds its receipts. Those of other campaigns are passed over."""
    ours = [receipt for receipt in receipts if receipt["record"].get("log") == found.log]
    if not ours:
        raise Unsound("No receipt in that file is of this ledger.")
    for receipt in ours:
        if not any(is_signed(key, receipt["sig"], receipt["record"]) for key in found.keys):
            raise Unsound("A receipt is signed by no key of this ledger: it is damaged, or the ledger was replaced.")
        if receipt["body"] not in found.bodies:
            raise Unsound(
                f"Record {receipt['record'].get('seq')}: history was rewritten, and no longer holds a receipt."
            )
