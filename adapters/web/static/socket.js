// Opens the first WebSocket. This imports nothing, so its handshake overlaps all other loading.

const address = new URL("socket", location.href).href.replace(/^http/, "ws");
const early = [new WebSocket(address)];

/** It is open, or on its way. */
export function newSocket() {
  const first = early.pop();
  return first && first.readyState <= WebSocket.OPEN ? first : new WebSocket(address);
}
