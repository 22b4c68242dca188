// Building elements. A string child becomes a text node, so users' words are never read as markup.

const byId = (id) => document.getElementById(id);

function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

function button(classes, action, ...children) {
  return Object.assign(el(`button${classes}`, ...children), { type: "button", onclick: action });
}

function bar(share) {
  const fill = el("span");
  fill.style.width = `${100 * share}%`;
  return el("span.bar", fill);
}

/** A list that draws `step` items at a time, so that a long one costs no more than a short one. */
function paged(classes, items, step, draw, empty) {
  const list = el(`div${classes}`);
  let drawn = 0;
  const more = button(".more", extend);
  function extend() {
    more.remove();
    list.append(...items.slice(drawn, (drawn += step)).map(draw));
    more.textContent = `Show more (${items.length - drawn} left)`;
    if (drawn < items.length) list.append(more);
  }
  extend();
  return items.length ? list : el("p.note", empty);
}

const figure = (score) => score.toFixed(2);
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
const person = (author) => el("bdi.person", author || "(anonymous)");

function byline(post) {
  const label = el("bdi", `#${post.id}`);
  const linked = /^https?:\/\//i.test(post.url ?? "");
  const link = linked && Object.assign(el("a", label), { href: post.url, target: "_blank", title: "Open the post" });
  return el("span.byline", person(post.author), " ", link || label);
}

function when(time) {
  return time && el("time", new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }));
}
