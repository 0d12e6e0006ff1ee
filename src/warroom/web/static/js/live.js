// Keeps a WebSocket open to the server, through a phone's sleep and a server's restart.

const FORBIDDEN = 4403;
const TOO_MANY = 4429;
const CROWDED_RETRY_MS = 10_000;
const OPENING_MS = 10_000;

/** Calls `changed` whenever the battle may have changed, which includes each reconnection. */
export function listen(api, changed) {
  const offline = document.getElementById("offline");
  const unreachable = offline.textContent;
  let socket, retry;
  let failures = 0;

  function connect() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${api}/live`);
    // A connection that was begun while the network was down may neither open nor fail.
    retry = setTimeout(connect, OPENING_MS);
    socket.onmessage = changed;
    socket.onopen = () => {
      clearTimeout(retry);
      failures = 0;
      offline.hidden = true;
      document.body.dataset.live = "";
      changed();
    };
    socket.onclose = ({ code, reason }) => {
      clearTimeout(retry);
      delete document.body.dataset.live;
      if (code === FORBIDDEN) return location.reload();
      offline.textContent = code === TOO_MANY ? reason : unreachable;
      if (code === TOO_MANY) {
        offline.hidden = false;
        retry = setTimeout(connect, CROWDED_RETRY_MS);
        return;
      }
      // A refused socket does not say why, but a refused request does.
      if (failures) changed();
      offline.hidden = failures++ === 0;
      retry = setTimeout(connect, Math.min(250 * 2 ** failures, 3000));
    };
  }

  // After a sleep, a socket can look open long after it has died.
  const wake = () => document.hidden || socket.readyState === WebSocket.CONNECTING || connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
}
