// Fits the page into Telegram's Mini App window, by the events that Telegram's own script sends.

/** @param {string} eventType @param {object} eventData */
function post(eventType, eventData = {}) {
  const app =
    /** @type {{TelegramWebviewProxy?: {postEvent(type: string, data: string): void}}} */ (window);
  if (app.TelegramWebviewProxy)
    app.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

export function fillTelegramWindow() {
  const color = getComputedStyle(document.documentElement).getPropertyValue("--night").trim();
  post("web_app_ready");
  post("web_app_expand");
  post("web_app_set_header_color", { color });
  // A sweep over the cards must not fold the window away.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
}
