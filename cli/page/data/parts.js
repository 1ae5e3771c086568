// The pieces that views are made of. Text only ever enters the page as text nodes.

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === "") node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

// A view's address, which keeps the chosen language and method.
export function address(path, values = {}) {
  const now = new URLSearchParams(location.search);
  const given = Object.entries({ lang: now.get("lang"), method: now.get("method"), ...values });
  const query = new URLSearchParams(given.filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

export const link = (text, path, values) => element("a", { href: address(path, values) }, text);
export const list = (tag, items) => element(tag, {}, items.map(item => element("li", {}, item)));
export const folded = (title, ...children) => element("details", {}, element("summary", {}, title), ...children);

export function card(title, detail, ...children) {
  const heading = element("div", {}, element("h3", {}, title), element("small", {}, detail));
  return element("article", {}, heading, ...children);
}

export function quotation(evidence, words, isAgainst = false) {
  // The server counts characters, and a JavaScript string counts UTF-16 units.
  const letters = [...evidence.sentence];
  const pieces = [];
  let done = 0;
  for (const [start, end] of evidence.marks) {
    pieces.push(letters.slice(done, start).join(""), element("mark", {}, letters.slice(start, end).join("")));
    done = end;
  }
  const speaker = evidence.speaker && `${words.saidBy} ${evidence.speaker}`;
  const origin = [isAgainst && words.against, speaker, evidence.source, evidence.date, evidence.article];
  return element(
    "figure",
    { class: isAgainst && "against" },
    element("blockquote", {}, pieces, letters.slice(done).join("")),
    element("figcaption", {}, origin.filter(Boolean).join(" · ")),
  );
}

export function quotations(evidence, words, isAgainst = false, shown = 2) {
  const all = evidence.map(each => quotation(each, words, isAgainst));
  const rest = all.slice(shown);
  const title = shown ? words.more(rest.length) : words.sentences(rest.length);
  return [...all.slice(0, shown), rest.length > 0 && folded(title, rest)];
}

// The steps are written in English, whatever the language of the page.
export function steps(path) {
  const node = list("ol", path);
  node.lang = "en";
  return node;
}
