// The page's own words, in each language.

// A count may already be written out, with its commas.
const counted = (count, noun) => `${count} ${noun}${String(count) === "1" ? "" : "s"}`;

export const WORDS = {
  en: {
    code: "en", other: ["zh", "中文"], views: "Views",
    ask: "Ask", pair: "Test a pair", graph: "Graph", entity: "Entity",
    question: "Question", premise: "Premise", hypothesis: "Hypothesis", predicate: "Predicate or statement",
    name: "Name", method: "Method", go: "Go",
    starter: "The starter graph, with no articles",
    corpus: (name, articles, triples) => `${name}: ${counted(articles, "article")}, ${counted(triples, "triple")}`,
    working: "Working…", slow: "Still working. The first query loads the models, and may have to download them.",
    offline: "The server does not answer. Is `postulate serve` still running?",
    failed: status => `The server could not handle this (status ${status}).`,
    noBuild: "This needs articles. Make a build with `postulate build`, and serve it with `postulate serve -b DIR`.",
    intro: {
      ask: "Ask who, what, where, when, or yes or no. An answer comes with the sentence that it follows from.",
      pair: "Does one statement follow from another? Both directions are tested.",
      graph: "See what a predicate entails, and what entails it.",
      entity: "See what the articles say of a person, a firm or a place, and what they dispute.",
    },
    tryThese: "Try:",
    verdict: { yes: "Yes", no: "No", disputed: "The articles disagree", unknown: "The articles do not tell" },
    answers: count => counted(count, "answer"),
    probability: "probability", score: "score", saidBy: "said by", against: "Against",
    inference: "Inference", more: count => `${count} more`, sentences: count => `Sentences (${count})`,
    related: "Related facts, which are not answers", removed: "Removed by a condition",
    follows: "Follows", doesNotFollow: "Does not follow", reverse: "The other way round", around: "See its graph",
    arrows: "An arrow runs from a statement to one that follows from it, so the general stands above the specific. " +
      "Under each are its score and the arguments that the two share. Choose one to walk on.",
    edges: count => counted(count, "related statement"), noEdges: "The graph links this to nothing. Try a commoner verb.",
    facts: (name, count) => `${name}: ${counted(count, "mention")} in facts`, said: "What the articles say",
    disputes: "Disputed", noDisputes: "No fact was found that is both stated and denied.",
    noFacts: name => `The articles have no fact about “${name}”. Check the spelling, or try a shorter name.`,
    bearers: "This name may mean:",
  },
  zh: {
    code: "zh", other: ["en", "English"], views: "视图",
    ask: "提问", pair: "检验蕴涵", graph: "蕴涵图", entity: "实体",
    question: "问题", premise: "前提", hypothesis: "假设", predicate: "谓词或陈述",
    name: "名称", method: "方法", go: "查询",
    starter: "仅有自带的蕴涵图，没有文章",
    corpus: (name, articles, triples) => `${name}：${articles} 篇文章，${triples} 个三元组`,
    working: "正在查询…", slow: "仍在查询。首次查询要加载模型，可能还要下载。",
    offline: "服务器没有响应。`postulate serve` 还在运行吗？",
    failed: status => `服务器无法处理这个请求（状态 ${status}）。`,
    noBuild: "此功能需要文章。请先运行 `postulate build`，再运行 `postulate serve -b DIR`。",
    intro: {
      ask: "可以问谁、什么、哪里、何时，也可以问是非。每个答案都附有它所依据的句子。",
      pair: "一个陈述能否推出另一个？两个方向都会检验。",
      graph: "查看一个谓词能推出什么，又能由什么推出。",
      entity: "查看文章对某个人物、机构或地点的说法，以及其中的分歧。",
    },
    tryThese: "试一试：",
    verdict: { yes: "是", no: "否", disputed: "各篇文章说法不一", unknown: "文章中没有答案" },
    answers: count => `${count} 个答案`,
    probability: "概率", score: "得分", saidBy: "说话人：", against: "反面证据",
    inference: "推理过程", more: count => `另外 ${count} 条`, sentences: count => `原句（${count}）`,
    related: "相关事实（并非答案）", removed: "因不符合条件而排除",
    follows: "可以推出", doesNotFollow: "不能推出", reverse: "反方向", around: "查看蕴涵图",
    arrows: "箭头从一个陈述指向它能推出的陈述，因此一般的在上，具体的在下。每个陈述下方是得分和两者共有的论元。选择一个即可继续浏览。",
    edges: count => `${count} 个相关陈述`, noEdges: "图中没有与它相连的谓词。请换一个更常见的动词。",
    facts: (name, count) => `${name}：在事实中出现 ${count} 次`, said: "文章的说法",
    disputes: "有分歧的说法", noDisputes: "没有发现既被肯定又被否定的事实。",
    noFacts: name => `文章中没有关于“${name}”的事实。请检查写法，或换一个较短的名称。`,
    bearers: "这个名称可能指：",
  },
};

// By the language of the graph, which need not be that of the page.
export const EXAMPLES = {
  en: {
    pair: [["Arsenal obliterated Leeds", "Arsenal played against Leeds"], ["Google bought YouTube", "Google owns YouTube"]],
    graph: ["X defeats Y", "X buys Y", "X visits Y"],
  },
  zh: {
    pair: [["X收购了Y", "X拥有Y"], ["X击败了Y", "X战胜了Y"]],
    graph: ["X击败Y", "X访问Y", "X收购Y"],
  },
};
