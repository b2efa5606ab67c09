// A setting that is a table gets a box for each cell. Its own field, hidden, is kept as TOML.

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const words = (key) => key.replaceAll("_", " ");
const isTable = (value) => typeof value === "object" && !Array.isArray(value);
const inline = (pairs) => `{${pairs.map(([key, text]) => `${JSON.stringify(key)} = ${text}`).join(", ")}}`;
const typed = (text, like) => (typeof like !== "string" && /^-?\d+(\.\d+)?$/.test(text) ? text : JSON.stringify(text));

// Each of these gives a node, and a way to read it as TOML.
function editor(value, name) {
  if (Array.isArray(value)) return isTable(value[0]) ? rows(value, name) : list(value, name);
  if (!isTable(value)) return cell(value, name);
  return Object.keys(value).every((key) => /^-?\d+$/.test(key)) ? bands(value, name) : named(value, name);
}

function cell(value, name, like = value) {
  if (typeof like === "boolean") {
    const node = make("input", { type: "checkbox", checked: value, ariaLabel: name });
    return { node, read: () => `${node.checked}` };
  }
  const node = make("input", { value: value ?? "", ariaLabel: name, spellcheck: false });
  node.size = Math.max(typeof like === "string" ? 8 : 3, node.value.length);
  return { node, read: () => typed(node.value.trim(), like) };
}

function list(values, name) {
  const node = make("input", { value: values.join(", "), ariaLabel: `${name}, with commas between`, spellcheck: false });
  node.size = Math.max(12, node.value.length);
  const items = () => node.value.split(",").map((each) => each.trim()).filter(Boolean);
  return { node, read: () => `[${items().map((each) => typed(each, values[0])).join(", ")}]` };
}

function named(table, name) {
  const parts = Object.entries(table).map(([key, each]) => [key, editor(each, `${name}: ${words(key)}`)]);
  const boxes = parts.map(([key, { node }]) => make("div", {}, make("small", { ariaHidden: true }, words(key)), node));
  return {
    node: make("div", { className: "cells" }, ...boxes),
    read: () => inline(parts.map(([key, each]) => [key, each.read()])),
  };
}

function bands(table, name) {
  const nested = Object.values(table).every(isTable);
  const grid = rows(Object.entries(table).map(([from, value]) => ({ from: +from, ...(nested ? value : { value }) })), name, 2);
  const band = ([[, from], ...rest]) => [from, nested ? inline(rest) : (rest[0]?.[1] ?? '""')];
  return { node: grid.node, read: () => inline(grid.cells().filter((each) => each.length).map(band)) };
}

// A variant reads a lone band as a change to that band, so a table of bands keeps at least two.
function rows(values, name, fewest = 1) {
  const kinds = Object.assign({}, ...values);
  const keys = Object.keys(kinds);
  const body = make("tbody");
  const changed = (focus) => {
    focus?.focus();
    body.dispatchEvent(new Event("input", { bubbles: true }));
  };
  function row(value) {
    const cells = keys.map((key) => {
      const [given, like, label] = [value[key], kinds[key], `${name}: ${words(key)}`];
      return [key, typeof like === "object" ? editor(given ?? like, label) : cell(given, label, like)];
    });
    const more = make("button", { type: "button", className: "quiet", ariaLabel: "Copy this row", title: "Copy this row" }, "+");
    const less = make("button", { type: "button", className: "quiet", ariaLabel: "Remove this row", title: "Remove this row" }, "✕");
    const line = make("tr", {}, ...cells.map(([, { node }]) => make("td", {}, node)), make("td", {}, more, less));
    line.read = () => cells.map(([key, each]) => [key, each.read()]).filter(([key, text]) => text !== '""' || value[key] === "");
    more.onclick = () => {
      const copy = row(value);
      const inputs = line.querySelectorAll("input");
      copy.querySelectorAll("input").forEach((each, at) => Object.assign(each, { value: inputs[at]?.value, checked: inputs[at]?.checked }));
      line.after(copy);
      changed(copy.querySelector("input"));
    };
    less.onclick = () => {
      const beside = line.nextElementSibling ?? line.previousElementSibling;
      if (body.children.length <= fewest) return;
      line.remove();
      changed(beside?.querySelector("input"));
    };
    return line;
  }
  body.append(...values.map(row));
  const head = make("thead", {}, make("tr", {}, ...keys.map((key) => make("th", { scope: "col" }, words(key))), make("td")));
  const cells = () => [...body.children].map((each) => each.read());
  return {
    node: make("div", { className: "scrolls" }, make("table", { className: "grid" }, head, body)),
    cells,
    read: () => `[${cells().map(inline).join(", ")}]`,
  };
}

const form = document.querySelector("[data-tables]");
for (const [key, value] of Object.entries(JSON.parse(form.dataset.tables))) {
  const field = form.elements[`new:${key}`];
  const label = field.closest("label");
  const title = label.firstElementChild;
  const { node, read } = editor(value, title.textContent);
  const box = make("fieldset", { className: "field wide tabled" }, make("legend", {}, ...title.childNodes), node);
  field.hidden = true;
  box.addEventListener("input", () => (field.value = read()));
  if (label.querySelector("small")) box.append(make("small", {}, "This differs from the book."));
  box.append(field);
  label.replaceWith(box);
}
