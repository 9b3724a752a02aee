// SHA-256, HMAC and Ed25519: the browser's own where it has them, and noble's where it does not.

export const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const unhex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));

async function builtIn() {
  const { subtle } = crypto;
  const keys = new Map();
  const imported = (key, ...how) => {
    const name = `${how[2]} ${key}`;
    if (!keys.has(name)) keys.set(name, subtle.importKey("raw", unhex(key), ...how));
    return keys.get(name);
  };
  // Fails here if there is no WebCrypto, or it lacks Ed25519.
  await subtle.generateKey("Ed25519", false, ["sign"]);
  return {
    sha256: (message) => subtle.digest("SHA-256", message),
    hmac: async (key, message) =>
      subtle.sign("HMAC", await imported(key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]), message),
    verify: async (key, sig, message) =>
      subtle.verify("Ed25519", await imported(key, "Ed25519", false, ["verify"]), unhex(sig), message),
  };
}

async function vendored() {
  const { sha256, sha512 } = await import("../../vendor/noble-hashes/sha2.js");
  const { hmac } = await import("../../vendor/noble-hashes/hmac.js");
  const ed25519 = await import("../../vendor/noble-ed25519/index.js");
  ed25519.hashes.sha512 = sha512;
  return {
    sha256,
    hmac: (key, message) => hmac(sha256, unhex(key), message),
    verify: (key, sig, message) => ed25519.verify(unhex(sig), message, unhex(key), { zip215: false }),
  };
}

let chosen;
export const primitives = () => (chosen ??= builtIn().catch(vendored));
