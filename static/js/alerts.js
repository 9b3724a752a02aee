// The alerts page: says what this browser can do, and subscribes it.

const panel = document.querySelector("#this-device");
const form = panel.querySelector("[data-state=off]");

// An iPad calls itself a Mac.
const isApplePhone = /iPhone|iPad/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

function showOnly(attribute, value) {
  for (const part of panel.querySelectorAll(`[data-${attribute}]`)) part.hidden = part.dataset[attribute] !== value;
}

async function currentState() {
  if (!isSecureContext) return "insecure";
  if (isApplePhone && !navigator.standalone) return "install";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) return "unable";
  if (Notification.permission === "denied") return "blocked";
  // The site may know this device while the browser has dropped its subscription, or the other way round.
  const worker = await navigator.serviceWorker.getRegistration();
  const isSubscribed = Notification.permission === "granted" && await worker?.pushManager.getSubscription();
  return isSubscribed && panel.querySelector("[data-state=on]") ? "on" : "off";
}

async function showState() {
  showOnly("state", await currentState().catch(() => "off"));
}

async function subscribe() {
  await navigator.serviceWorker.register(panel.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may have expired, or be bound to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: panel.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
}

async function turnOn() {
  // Before anything else: Safari asks only while the tap is fresh.
  const permission = await Notification.requestPermission();
  if (permission === "default") return showOnly("trouble", "unanswered");
  if (permission === "denied") return showOnly("state", "blocked");
  await subscribe();
  form.submit();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  showOnly("trouble", "");
  await turnOn().catch(() => showOnly("trouble", "failed"));
  button.disabled = false;
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
showState();
