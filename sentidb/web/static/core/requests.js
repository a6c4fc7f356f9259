// Asking the server, and showing the latest answer or why there is none.

import { action, h, replace } from "./dom.js";
import { current, queryOf } from "./state.js";

export const MAX_ROWS = 10_000;

const UNREACHABLE = "sentidb does not answer. Check that `sentidb serve` is still running, and try again.";
const SIGNED_OUT = "The server no longer accepts your sign-in. Reload the page, and give the token as the password.";

export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

let requests = new AbortController();
// The parts of one page share their answers.
const answers = new Map();

export function dropRequests() {
  requests.abort();
  requests = new AbortController();
  answers.clear();
}

export async function request(path, body) {
  const { signal } = requests;
  const sending = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  // Without the name and password that the page's own address may hold, which fetch refuses.
  const url = new URL(path, location.origin + location.pathname);
  const response = await fetch(url, { signal, ...sending }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (response?.status === 401) throw new Refusal(SIGNED_OUT, 401);
  // What is not JSON comes from a proxy that found no server.
  if (!answer) throw new Refusal(UNREACHABLE);
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

export const address = (route, query = {}) =>
  `api/corpora/${encodeURIComponent(current().corpus)}/${route}?${queryOf(query)}`;

export function ask(route, query) {
  const path = address(route, { ...query, limit: query?.limit ?? MAX_ROWS });
  if (!answers.has(path)) {
    const answer = request(path);
    answers.set(path, answer);
    answer.catch(() => answers.get(path) === answer && answers.delete(path));
  }
  return answers.get(path);
}

export const rowsOf = async (route, query) => (await ask(route, query)).rows;

// The answer, or null where what was asked for does not exist.
export const unlessMissing = (asking) => asking.catch((error) => (error.status === 404 ? null : Promise.reject(error)));

// Asking the same again will not help.
const isMistake = (error) => [400, 404, 422].includes(error.status);
export const orMistake = (asking) => asking.catch((error) => (isMistake(error) ? error : Promise.reject(error)));

// Messages write commands `like this`.
export const withCommands = (message) => message.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export function failure(error, retry, ...waysOn) {
  return h(
    "div.error",
    { role: "alert" },
    h("p", withCommands(error.message)),
    !isMistake(error) && action(retry, "Try again", "button"),
    waysOn,
  );
}

const latest = new WeakMap();

// Puts what `work` gives into the element, unless a later call has taken it over. A failure offers another try.
export async function fill(element, work) {
  const turn = Symbol();
  latest.set(element, turn);
  element.ariaBusy = "true";
  let contents;
  try {
    contents = await work();
  } catch (error) {
    if (error.name === "AbortError") return false;
    if (!(error instanceof Refusal)) reportError(error);
    contents = failure(error, () => fill(element, work));
  }
  if (latest.get(element) !== turn) return false;
  keepingFocus(element, () => replace(element, contents));
  element.ariaBusy = "false";
  return true;
}

export function filled(selector, work) {
  const element = h(selector);
  fill(element, work);
  return element;
}

// A control that is drawn again, known by its `data-key`, keeps the focus.
function keepingFocus(element, redraw) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  redraw();
  if (key)
    [...element.querySelectorAll("[data-key]")]
      .find((control) => control.dataset.key === key)
      ?.focus({ preventScroll: true });
}
