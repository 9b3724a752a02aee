// A receipt is a signed record kept outside the site. The chain must still hold it.

import { isSigned } from "./format.js";
import { Unsound } from "./verifier.js";

const BLOCK = /-----BEGIN ASALTO RECEIPT-----([^]*?)-----END ASALTO RECEIPT-----/g;

function read(packed) {
  const text = atob(packed.replace(/<[^>]*>|=\r?\n|[^\w-]/g, "").replaceAll("-", "+").replaceAll("_", "/"));
  return { sig: text.slice(0, 128), body: text.slice(128) };
}

// Mail servers may encode a mail's parts again on the way.
function decoded(mail) {
  const parts = mail.split(/\r?\n\r?\n/);
  const isBase64 = (headers = "") => /^content-transfer-encoding:\s*base64/im.test(headers);
  const fromBase64 = (part) => atob(part.split("--")[0].replace(/\s/g, ""));
  return parts.map((part, at) => (isBase64(parts[at - 1]) ? fromBase64(part) : part)).join("\n\n");
}

export function receiptsIn(text) {
  try {
    const receipts = [...decoded(text).matchAll(BLOCK)].map(([, packed]) => read(packed));
    const found = receipts.length ? receipts : [JSON.parse(text)];
    return found.map(({ body, sig }) => ({ body, sig, log: JSON.parse(body).log }));
  } catch {
    throw new Unsound("receipt");
  }
}

export async function checkReceipts(found, receipts) {
  const ours = receipts.filter(({ log }) => log === found.log);
  if (!ours.length) throw new Unsound("receipt");
  for (const { body, sig } of ours) {
    const record = JSON.parse(body);
    const signed = await Promise.all(found.keys.map((key) => isSigned(key, sig, record)));
    if (!signed.includes(true)) throw new Unsound("receipt");
    if (found.records[record.seq]?.body !== body) throw new Unsound("rewritten", record.seq);
  }
}
