// Each view has its fields, what it offers while they are empty, and how it shows a result.
// `show` returns a line for the status, and the nodes of the result.

import { address, card, element, folded, link, list, quotation, quotations, steps } from "./parts.js";
import { EXAMPLES } from "./words.js";

const ANSWERS_SHOWN = 20;
const decimal = number => number.toFixed(2);
const section = (title, nodes) => (nodes.length ? [element("h2", {}, title), ...nodes] : []);

const ask = {
  name: "ask",
  fields: { q: "question" },
  needsBuild: true,
  examples: info => info.suggestions.questions.map(q => ({ q })),
  async show(get, values, words) {
    const reply = await get("ask", values);
    const isOpen = reply.answers.every(each => !["yes", "no"].includes(each.text));
    const cards = reply.answers.map((answer, rank) => {
      const inference = folded(words.inference, steps(answer.path));
      inference.open = rank === 0;
      return card(
        isOpen ? link(answer.text, "/entity", { q: answer.text }) : words.verdict[answer.text],
        [answer.when, `${words.probability} ${decimal(answer.score)}`].filter(Boolean).join(" · "),
        quotations(answer.evidence, words),
        isOpen && quotations(answer.against, words, true),
        inference,
      );
    });
    const rest = cards.slice(ANSWERS_SHOWN);
    const verdict = words.verdict[reply.verdict];
    const hasHeading = ["disputed", "unknown"].includes(reply.verdict);
    return [
      `${(!hasHeading && verdict) || words.answers(cards.length)} · ${words.method} ${reply.method}`,
      hasHeading && element("h2", { class: reply.verdict }, verdict),
      reply.notes.map(note => element("p", { class: "note" }, note)),
      cards.slice(0, ANSWERS_SHOWN),
      rest.length > 0 && folded(words.more(rest.length), rest),
      section(words.removed, reply.removed.map(each => card(each.text, each.constraint, quotation(each.evidence, words)))),
      section(words.related, reply.related.map(each => card(each.text, "", quotation(each.evidence, words)))),
    ];
  },
};

const pair = {
  name: "pair",
  fields: { premise: "premise", hypothesis: "hypothesis" },
  examples: info => EXAMPLES[info.lang].pair.map(([premise, hypothesis]) => ({ premise, hypothesis })),
  async show(get, values, words) {
    const { premise, hypothesis } = values;
    const forward = await get("entails", values);
    const backward = await get("entails", { ...values, premise: hypothesis, hypothesis: premise });
    const verdict = result => (result.entails ? words.follows : words.doesNotFollow);
    const shown = (result, from, to) => card(
      element("span", { class: result.entails ? "yes" : "no" }, verdict(result)),
      `${words.score} ${decimal(result.score)}`,
      element("p", {}, `${from} ${result.entails ? "⇒" : "⇏"} ${to}`),
      steps(result.path),
      element("small", {}, link(words.around, "/graph", { q: from })),
    );
    return [
      `${verdict(forward)} · ${words.method} ${forward.method}`,
      shown(forward, premise, hypothesis),
      section(words.reverse, [shown(backward, hypothesis, premise)]),
    ];
  },
};

const graph = {
  name: "graph",
  fields: { q: "predicate" },
  unfitMethod: "exact",
  examples: info => EXAMPLES[info.lang].graph.map(q => ({ q })),
  async show(get, values, words) {
    const width = Math.max(280, document.querySelector("main").clientWidth);
    const { neighbourhood, svg } = await get("neighbourhood", { ...values, width });
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const boxes = drawing.querySelectorAll("[data-statement]");
    for (const box of boxes) {
      const anchor = document.createElementNS(drawing.namespaceURI, "a");
      anchor.setAttribute("href", address("/graph", { q: box.dataset.statement }));
      box.replaceWith(anchor);
      anchor.append(box);
    }
    return [
      `${words.edges(boxes.length)} · ${words.method} ${neighbourhood.method}`,
      drawing,
      element("p", { class: "faint" }, boxes.length ? words.arrows : words.noEdges),
    ];
  },
};

const entity = {
  name: "entity",
  fields: { q: "name" },
  needsBuild: true,
  hasNoMethod: true,
  examples: info => info.suggestions.entities.map(q => ({ q })),
  async show(get, { q }, words) {
    const profile = await get("entity", { q });
    if (!profile.count) return [words.noFacts(profile.name)];
    const shown = (fact, sentences) => card(
      fact.text,
      `${words.probability} ${decimal(fact.probability)}`,
      quotations(fact.evidence, words, false, sentences),
      quotations(fact.against, words, true, sentences),
    );
    const bearers = profile.bearers.slice(0, 6).map(name => link(name, "/entity", { q: name }));
    const disputes = profile.disputes.map(fact => shown(fact, 1));
    return [
      words.facts(profile.name, profile.count.toLocaleString(words.code)),
      bearers.length > 0 && [element("p", { class: "note" }, words.bearers), list("ul", bearers)],
      section(words.said, profile.facts.map(fact => shown(fact, 0))),
      section(words.disputes, disputes.length ? disputes : [element("p", { class: "faint" }, words.noDisputes)]),
    ];
  },
};

export const VIEWS = { "/": ask, "/pair": pair, "/graph": graph, "/entity": entity };
