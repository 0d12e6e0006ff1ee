// Talking to the server, and telling the user when it says no.

const UNREACHABLE = "The table cannot be reached. Is warroom still running?";

/** The server's reason, with the `field` or the `problems` at fault. A status of 0 is no reply. */
export class Refusal extends Error {
  constructor({ error, field = null, problems = [] }, status) {
    super(error);
    Object.assign(this, { field, problems, status });
  }
}

/** Makes an error handler that takes only Refusals. Any other error is a bug, and is thrown again. */
export const ifRefused = (handle) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  return handle(error);
};

/** Sends JSON, or a FormData or Blob as it is. Gives the reply's JSON or text, or throws a Refusal. */
export async function request(method, url, body, signal) {
  const headers = { "X-Warroom-Page": "1" };
  if (body !== undefined && !(body instanceof FormData || body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response, reply;
  try {
    response = await fetch(url, { method, headers, body, signal });
    const json = response.headers.get("Content-Type")?.includes("json");
    reply = await (json ? response.json() : response.text());
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Refusal({ error: UNREACHABLE }, 0);
  }
  const notice = document.getElementById("toast");
  if (notice?.textContent === UNREACHABLE) notice.hidden = true;
  const status = Number(response.headers.get("X-Warroom-Refused") ?? response.status);
  if (status < 400) return reply;
  throw new Refusal(reply.error ? reply : { error: "The server failed. Its terminal says why." }, status);
}

export const get = (url, signal) => request("GET", url, undefined, signal);
export const post = (url, body = {}, signal) => request("POST", url, body, signal);

export const toastError = (error) => toast(error.message);

let fading;

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (box.hidden = true), 3000 + 40 * message.length);
}
