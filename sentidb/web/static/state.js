// The address holds all state, so that any view can be bookmarked and shared: #/page?corpus=...&item=...

export const SLICE = ["item", "since", "until", "label", "where"];
const KEPT = ["corpus", "language", ...SLICE];

export function current() {
  const [page, query] = location.hash.slice(2).split("?");
  return { page: page || "overview", ...Object.fromEntries(new URLSearchParams(query)) };
}

export const pick = (names) => Object.fromEntries(names.map((name) => [name, current()[name]]));
export const reviews = () => pick(SLICE);
export const slice = () => pick(["language", ...SLICE]);
export const isSliced = () => Object.values(pick(SLICE)).some(Boolean);

const queryOf = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));

export const link = (page, values = {}) => `#/${page}?${queryOf({ ...pick(KEPT), ...values })}`;

export function change(values) {
  const { page, ...rest } = current();
  location.hash = link(page, { ...rest, ...values });
}

export const address = (route, values = {}) =>
  `api/corpora/${encodeURIComponent(current().corpus)}/${route}?${queryOf(values)}`;

let requests = new AbortController();

export function dropRequests() {
  requests.abort();
  requests = new AbortController();
}

export async function ask(url, body) {
  const sending = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { signal: requests.signal, ...sending });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
