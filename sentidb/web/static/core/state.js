// The address holds all state, so that any view can be bookmarked and shared: #/page?corpus=...&item=...

const SLICE = ["item", "not_item", "since", "until", "stars", "label", "language", "where"];
const REPEATED = /^(against_)?(item|not_item|where)$/;

export function current() {
  const [, page, query] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  const values = new URLSearchParams(query);
  const entry = (name) => [name, REPEATED.test(name) ? values.getAll(name) : values.get(name)];
  return {
    ...Object.fromEntries([...values.keys()].filter((name) => values.get(name)).map(entry)),
    page: page || "overview",
  };
}

// A slice is an object of conditions, named as the API names them. A second one is in the address as against_...
export const slice = (prefix = "") => Object.fromEntries(SLICE.map((name) => [name, current()[prefix + name]]));
export const prefixed = (conditions, prefix) =>
  Object.fromEntries(SLICE.map((name) => [prefix + name, conditions[name]]));

export function queryOf(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  return new URLSearchParams(pairs.filter(([, value]) => value || value === 0));
}

// To another page, with the corpus and the slice.
export const link = (page, values = {}) => `#/${page}?${queryOf({ corpus: current().corpus, ...slice(), ...values })}`;

// To this page, with some values changed.
export function changed(values) {
  const { page, ...rest } = current();
  return link(page, { ...rest, ...values });
}

// Going where one already is asks again, as it does after a failure.
export function go(address) {
  if (new URL(address, location.href).href === location.href) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

// Whatever has been typed into any of the page's forms goes along, so that no form empties another.
export function change(values = {}) {
  const typed = [...document.querySelectorAll("form.address")].flatMap((form) => [...new FormData(form)]);
  go(changed({ ...Object.fromEntries(typed), ...values }));
}

// Notes a value in the address without drawing the page again.
export const remember = (values) => history.replaceState(null, "", changed(values));
