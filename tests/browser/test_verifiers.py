"""The browser's verifier and Python's must give the same verdict."""

import json
import re
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import pytest
from playwright.sync_api import expect

from asalto import samples
from asalto.sweep import sweep
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from dice.export import export
from dice.offline import offline_page
from dice.receipts import check_receipts, receipts_in, write_receipt
from dice.verifier import Unsound, verify
from tests.ledger.forgeries import FORGERIES, honest, rewritten_histories
from tests.ledger.mangle import mangled

IN_THE_BROWSER = """async (cases) => {
    const { verify, Unsound } = await import("verifier.js");
    const { checkReceipts, receiptsIn } = await import("receipts.js");
    const verdicts = [];
    for (const [text, receipt] of cases) {
        try {
            const found = await verify(text);
            if (receipt) await checkReceipts(found, receiptsIn(receipt));
            verdicts.push(found.counts);
        } catch (error) {
            if (!(error instanceof Unsound)) throw error;
            verdicts.push(error.seq);
        }
    }
    return verdicts;
}"""


def in_python(text, receipt):
    """The counts if it is sound, or else the first bad record, if one is named."""
    try:
        found = verify(text.encode())
        if receipt:
            check_receipts(found, receipts_in(receipt.encode()))
    except Unsound as error:
        named = re.match(r"Record (\d+):", str(error))
        return int(named[1]) if named else None
    return {name: getattr(found, name) for name in ("checked", "waiting", "secret", "server_only", "void")}


@pytest.fixture(params=["webcrypto", "vendored"])
def offline(request, chromium, tmp_path):
    (path := tmp_path / "verifier.html").write_text(offline_page())
    page = chromium.new_context(offline=True).new_page()
    if request.param == "vendored":
        page.add_init_script("Object.defineProperty(Crypto.prototype, 'subtle', { value: undefined })")
    page.goto(path.as_uri())
    return page


def test_forgeries(offline):
    cases = [(json.dumps(forged), "") for forged, _record in FORGERIES.values()]
    cases += [(json.dumps(ledger), write_receipt(**receipt)) for ledger, receipt in rewritten_histories().values()]
    expected = [record for _forged, record in FORGERIES.values()] + [7, 7]
    assert offline.evaluate(IN_THE_BROWSER, cases) == [in_python(*case) for case in cases] == expected


def test_mangled_exports_never_crash_or_pass(offline):
    sound = honest().export()
    # Without a receipt, a ledger that has lost its last record is simply an earlier one.
    receipt = write_receipt(**sound["records"][-1])
    cases = [(text, receipt) for seed in range(300) if (text := mangled(sound, seed)) != json.dumps(sound)]
    verdicts = offline.evaluate(IN_THE_BROWSER, cases)
    assert verdicts == [in_python(*case) for case in cases]
    assert not any(isinstance(verdict, dict) for verdict in verdicts)


def test_each_members_export_of_the_samples_and_a_saved_mail(site, offline, mailoutbox):
    samples.load("sesame", "es")
    sweep()
    letter = next(each for each in mailoutbox if "BEGIN ASALTO" in each.body)
    mail = letter.message().as_bytes(linesep="\r\n")
    members = (member for campaign in Campaign.objects.all() for member in campaign.members.all())
    cases = [(json.dumps(export(member.campaign.ledger, Viewer(member).reader)), mail.decode()) for member in members]
    encoded = MIMEMultipart(_subparts=[MIMEText(letter.body, _charset="utf-8")])
    assert "BEGIN ASALTO" not in encoded.as_string()
    cases.append((cases[0][0], encoded.as_string()))
    verdicts = offline.evaluate(IN_THE_BROWSER, cases)
    assert verdicts == [in_python(*case) for case in cases]
    assert all(verdict["checked"] for verdict in verdicts)

    for field, content in (("#ledger", cases[0][0].encode()), ("#receipts", mail)):
        offline.set_input_files(field, {"name": "file", "mimeType": "text/plain", "buffer": content})
    offline.get_by_role("button", name="Verify").click()
    expect(offline.get_by_role("status")).to_contain_text("still holds every receipt")
