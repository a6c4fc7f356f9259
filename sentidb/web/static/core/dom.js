// Elements. Strings only ever become text nodes, so a review cannot become markup.

export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) assign(element, content);
    else if (content || content === 0) element.append(content);
  }
  return element;
}

function assign(element, { dataset, ...properties }) {
  for (const [name, value] of Object.entries(properties)) if (value !== undefined) element[name] = value;
  Object.assign(element.dataset, dataset);
}

export const replace = (element, ...contents) => element.replaceChildren(...h("div", contents).childNodes);

// A target is an address to go to, or a function to call.
export function action(target, content, kind = "link", more = {}) {
  if (!target) return content;
  if (typeof target === "string") return h(`a.${kind}`, { href: target, ...more }, content);
  return h(`button.${kind}`, { type: "button", onclick: target, ...more }, content);
}

export const between = (parts, separator) =>
  parts.filter(Boolean).flatMap((part, index) => (index ? [separator, part] : [part]));

export function dialog(kind, title, ...contents) {
  const close = action(() => element.close(), "Close", "button");
  const element = h(`dialog.${kind}`, { ariaLabel: title, onclose: () => element.remove() });
  element.append(h("div", h("header", h("h2", title), close), contents));
  // Only the backdrop is the dialog itself. A selection that is dragged out of it is no click on that.
  element.onpointerdown = ({ target }) => target === element && element.close();
  document.body.append(element);
  element.showModal();
  return element;
}
