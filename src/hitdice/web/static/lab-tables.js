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
function editor(value, name, isOpen = false) {
  if (Array.isArray(value)) return isTable(value[0]) ? rows(value, name) : list(value, name);
  if (!isTable(value)) return cell(value, name);
  return Object.keys(value).every((key) => /^-?\d+$/.test(key)) ? bands(value, name) : named(value, name, isOpen);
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

function named(table, name, isOpen) {
  const parts = [];
  const node = make("div", { className: "cells" });
  function add(key, value) {
    const part = editor(value, `${name}: ${words(key)}`);
    const [entry, row] = [[key, part], make("div", {}, make("small", { ariaHidden: true }, words(key)), part.node)];
    parts.push(entry);
    node.insertBefore(row, node.querySelector(":scope > .adding"));
    const remove = () => {
      parts.splice(parts.indexOf(entry), 1);
      row.remove();
    };
    return [row, remove];
  }
  for (const [key, value] of Object.entries(table)) add(key, value);
  if (isOpen) node.append(adder(name, () => parts.map(([key]) => key), (key) => add(key, Object.values(table)[0])));
  return { node, read: () => inline(parts.map(([key, each]) => [key, each.read()])) };
}

// A box for the name of a new row. `add` makes it as a copy of the first, and gives its node and a way to remove it.
function adder(name, taken, add) {
  const box = make("input", { placeholder: "a new name", ariaLabel: `${name}: a new name`, size: 14 });
  const button = make("button", { type: "button", ariaLabel: `Add to ${name}` }, "Add");
  box.oninput = () => box.setCustomValidity(box.value.trim() ? "Press Add, or empty this box." : "");
  box.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), button.click());
  button.onclick = () => {
    const key = box.value.trim().toLowerCase();
    const isTaken = taken().some((each) => each.toLowerCase() === key);
    box.setCustomValidity(isTaken ? `There is already a row called ${key}.` : /^[^."\\]+$/.test(key) ? "" : "Give a name, with no full stop or quotes.");
    if (!box.reportValidity()) return;
    box.value = "";
    const [node, remove] = add(key);
    const less = make("button", { type: "button", className: "quiet", ariaLabel: `Remove ${key}`, title: `Remove ${key}` }, "✕");
    less.onclick = () => {
      remove();
      button.dispatchEvent(new Event("input", { bubbles: true }));
      box.focus();
    };
    node.append(less);
    node.dispatchEvent(new Event("input", { bubbles: true }));
    (node.querySelector("input:not([hidden])") ?? node).focus();
  };
  return make("div", { className: "adding row" }, box, button);
}

function bands(table, name) {
  const nested = Object.values(table).every(isTable);
  const grid = rows(Object.entries(table).map(([from, value]) => ({ from: +from, ...(nested ? value : { value }) })), name, 2);
  const band = ([[, from], ...rest]) => [from, nested ? inline(rest) : (rest[0]?.[1] ?? '""')];
  grid.node.addEventListener("input", () => {
    const starts = [...grid.node.querySelectorAll(":scope > table > tbody > tr > :first-child input")];
    for (const [at, each] of starts.entries()) {
      const isRepeat = starts.findIndex(({ value }) => value.trim() === each.value.trim()) < at;
      each.setCustomValidity(isRepeat ? `Two rows start from ${each.value}; change one, or remove it.` : "");
    }
  });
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
const tables = JSON.parse(form.dataset.tables);
const extensible = JSON.parse(form.dataset.extensible);

// A browser cannot point at a fault inside a closed section.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

// A table's editor, in place of its field's label.
function tabled(field, title, value, isOpen) {
  const { node, read } = editor(value, title.textContent, isOpen);
  const box = make("fieldset", { className: "field wide tabled" }, make("legend", {}, ...title.childNodes), node);
  field.hidden = true;
  box.addEventListener("input", () => (field.value = read()));
  box.append(field);
  return box;
}

for (const [key, value] of Object.entries(tables)) {
  const field = form.elements[`new:${key}`];
  const label = field.closest("label");
  const box = tabled(field, label.firstElementChild, value, extensible.includes(key));
  box.firstElementChild.after(...label.querySelectorAll(".help"));
  if (label.querySelector(".differs")) box.append(make("small", {}, "This differs from the book."));
  label.replaceWith(box);
}

// A long table has a field for each row.
for (const group of form.querySelectorAll("[data-table]")) {
  const { table } = group.dataset;
  if (!extensible.includes(table)) continue;
  const fields = () => [...group.querySelectorAll('[name^="new:"]')];
  const [first] = fields();
  const heading = words(table.split(".")[1]);
  const add = (key) => {
    const field = make("input", { name: `new:${table}.${key}`, value: first.defaultValue, spellcheck: false });
    const title = make("span", {}, make("span", { className: "unseen" }, `${heading}: `), key);
    const like = tables[first.name.slice("new:".length)];
    const row = group.appendChild(like ? tabled(field, title, like, false) : make("label", { className: "field" }, title, field));
    return [row, () => row.remove()];
  };
  group.after(adder(heading, () => fields().map((each) => each.name.slice(`new:${table}.`.length)), add));
}
