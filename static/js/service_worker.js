// Shows alerts and answers from their buttons. It handles no fetch and opens no cache, so it keeps no page.
// A classic script, since not every browser that has Web Push takes a module for a worker.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("notificationclick", (event) => event.waitUntil(follow(event.notification, event.action)));

async function show(alert) {
  // First: Chromium forgets a new notification if they are listed before it is on screen.
  for (const earlier of await registration.getNotifications()) {
    if (alert.fighter && earlier.data?.fighter === alert.fighter && earlier.tag !== alert.tag) earlier.close();
  }
  const buttons = alert.buttons.slice(0, Notification.maxActions ?? 0);
  const hasMore = buttons.length > 0 && buttons.length < alert.buttons.length;
  await registration.showNotification(alert.title, {
    ...appearance(alert),
    body: hasMore ? `${alert.body}\n${alert.more}` : alert.body,
    actions: buttons.map(({ title }, place) => ({ title, action: String(place) })),
    // A reminder replaces the turn's alert, and must still be heard.
    renotify: true,
  });
}

function appearance(alert) {
  return { tag: alert.tag, lang: alert.lang, icon: alert.icon, badge: alert.badge, data: alert };
}

async function follow(notification, action) {
  const alert = notification.data;
  notification.close();
  if (!action) return open(alert.url);
  const body = await answer(alert.buttons[action].url).catch(() => alert.failed);
  await registration.showNotification(alert.title, { ...appearance(alert), body, silent: true });
}

// The link is the whole permission, so it works after the login has ended.
async function answer(link) {
  const response = await fetch(link, { method: "POST", credentials: "omit", headers: { Accept: "application/json" } });
  return (await response.json()).message;
}

// Never in a tab that is open: it may hold a form that is half filled in.
function open(url) {
  return clients.openWindow(url);
}
