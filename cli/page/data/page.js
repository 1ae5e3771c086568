// The address says all that is shown, so every view can be shared, reloaded and gone back to.

import { address, element, link, list } from "./parts.js";
import { VIEWS } from "./views.js";
import { WORDS } from "./words.js";

const SLOW_AFTER = 4000;
const [form, status, result] = ["query", "status", "result"].map(id => document.getElementById(id));
const REPLIES_KEPT = 50;
const replies = new Map();
let info = null;
let pending = new AbortController();

// Replies are kept, so that going back or changing the language does not wait for the models again.
async function get(name, { lang, ...values }, words, signal, isFresh = false) {
  const url = `/api/${name}?${new URLSearchParams(values)}`;
  if (!isFresh && replies.has(url)) return replies.get(url);
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error(words.offline);
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || !body) throw new Error(body?.error ?? words.failed(response.status));
  replies.set(url, body);
  if (replies.size > REPLIES_KEPT) replies.delete(replies.keys().next().value);
  return body;
}

// The method in the address may have been chosen in another view, or for another server.
function methodsOf(view, given) {
  const offered = info.methods.filter(name => name !== view.unfitMethod);
  return [offered, [given.method, info.method].find(name => offered.includes(name)) ?? offered[0] ?? info.method];
}

function showFrame(view, given, words) {
  const { articles, triples } = info.counts;
  const counts = [articles, triples].map(count => count?.toLocaleString(words.code));
  const asked = Object.keys(view.fields).map(name => given[name]);
  document.documentElement.lang = words.code;
  document.title = [...asked, words[view.name], "Postulate"].filter(Boolean).join(" · ");
  document.getElementById("corpus").textContent = info.name ? words.corpus(info.name, ...counts) : words.starter;
  const [lang, label] = words.other;
  Object.assign(document.getElementById("language"), {
    href: address(location.pathname, { ...given, lang }), textContent: label, lang,
  });
  const tabs = Object.entries(VIEWS).map(([path, each]) =>
    element("a", { href: address(path), "aria-current": each === view && "page" }, words[each.name]));
  document.getElementById("views").replaceChildren(...tabs);
  document.getElementById("views").ariaLabel = words.views;
}

function showForm(view, given, words) {
  const inputs = Object.entries(view.fields).map(([name, label]) => element(
    "label", { class: "wide" }, words[label],
    element("input", { name, value: given[name], required: "", autocomplete: "off" }),
  ));
  const [offered, chosen] = methodsOf(view, given);
  const methods = offered.map(name => element("option", { selected: name === chosen && "" }, name));
  const method = element("label", {}, words.method, element("select", { name: "method" }, methods));
  form.replaceChildren(...inputs, ...(view.hasNoMethod ? [] : [method]), element("button", {}, words.go));
}

function emptyView(view, words) {
  if (view.needsBuild && !info.counts.triples) return ["", element("p", {}, words.noBuild)];
  const examples = view.examples(info).map(values => link(Object.values(values).join(" ⇒ "), location.pathname, values));
  return ["", element("p", {}, words.intro[view.name]), examples.length > 0 && [words.tryThese, list("ul", examples)]];
}

function finish([line, ...nodes]) {
  status.className = "";
  status.textContent = line;
  result.replaceChildren(...nodes.flat(2).filter(Boolean));
  result.ariaBusy = "false";
}

// `focus` is the name of the field that had it, if a form was sent. A form always asks the server.
async function render(focus, isFresh) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const given = Object.fromEntries(new URLSearchParams(location.search));
  const wordsOf = () => [given.lang, info?.lang, "en"].map(code => Object.hasOwn(WORDS, code) && WORDS[code]).find(Boolean);
  const view = VIEWS[location.pathname];
  const slow = setTimeout(() => signal.aborted || (status.textContent = wordsOf().slow), SLOW_AFTER);
  try {
    result.ariaBusy = "true";
    info ??= await get("info", {}, wordsOf(), signal);
    const words = wordsOf();
    showFrame(view, given, words);
    showForm(view, given, words);
    const isFilled = Object.keys(view.fields).every(name => given[name]?.trim());
    (form.elements[focus] ?? (isFilled ? result : form.elements[0])).focus({ preventScroll: true });
    if (!isFilled) return finish(emptyView(view, words));
    status.className = "busy";
    status.textContent = words.working;
    result.replaceChildren();
    const [, method] = methodsOf(view, given);
    const ask = (name, values) => get(name, values, words, signal, isFresh);
    const shown = await view.show(ask, { ...given, method }, words);
    if (!signal.aborted) finish(shown);
  } catch (error) {
    if (!signal.aborted) finish(["", element("p", { class: "error", role: "alert" }, error.message)]);
  } finally {
    clearTimeout(slow);
  }
}

function go(url, focus, isFresh) {
  if (url !== location.pathname + location.search) history.pushState(null, "", url);
  render(focus, isFresh);
}

form.addEventListener("submit", event => {
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  if (values.method === info.method) values.method = null;
  go(address(location.pathname, values), document.activeElement.name, true);
});

document.addEventListener("click", event => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(href);
});

addEventListener("popstate", () => render());
render();
