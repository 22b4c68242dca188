// Who carries a thread, and who moved whom.

const isRelation = (signal) => signal.role === "attack" || signal.role === "support";
const fromOthers = (signal, author) => signal.target?.post.author === author && signal.post.author !== author;

// `earned` picks the signals that threads/influence.py credits to each part.
const PARTS = new Map(Object.entries({
  arguments: {
    name: "Gave reasons",
    about: "Their claims that they backed with a reason. Each claim counts once.",
    earned: (signals, author) => signals.filter((s) => s.role === "justification" && s.post.author === author),
  },
  agreement: {
    name: "Won agreement",
    about: "Others agreed with them or supported them. Each person counts once.",
    earned: (signals, author) => signals.filter(
      (s) => fromOthers(s, author) && (s.role === "support" || s.label === "agree"),
    ),
  },
  concessions: {
    name: "Won ground",
    about: "Others gave ground to them. Each person counts once.",
    earned: (signals, author) => signals.filter((s) => fromOthers(s, author) && s.role === "concession"),
  },
  uptake: {
    name: "Was taken up",
    about: "Others took up their statements, for or against. Each person counts once.",
    earned: (signals, author) => signals.filter((s) => fromOthers(s, author) && isRelation(s)),
  },
  unanswered: {
    name: "Had the last word",
    about: "Their attacks to which the other person has not replied. Each person counts once.",
    earned: unanswered,
  },
}));

function unanswered(signals, author) {
  const replies = signals.filter((s) => fromOthers(s, author) && (s.role === "stance" || isRelation(s)));
  const lastReply = new Map(replies.map((s) => [s.post.author, s.post.place]));
  return signals.filter((s) => {
    const other = s.role === "attack" && s.post.author === author && s.target?.post.author;
    return other && other !== author && s.post.place > (lastReply.get(other) ?? -1);
  });
}

function influencers(thread) {
  const parts = [...new Set(thread.influences.flatMap((influence) => Object.keys(influence.parts)))];
  const described = (part) => PARTS.get(part) ?? { name: part };

  function row({ author, score, parts: values, evidence }) {
    const about = "Their standing in this thread, from 0 to 1. These earned them most.";
    const open = () => openWords([person(author), `: influence ${figure(score)}`], about, evidence);
    const cells = parts.map((part) => {
      const { name, about, earned } = described(part);
      const value = values[part] ?? 0;
      const behind = () => (earned?.(thread.signals, author) ?? [...evidence]).sort((a, b) => b.score - a.score);
      const openPart = () => openWords([person(author), `: ${name.toLowerCase()} ${figure(value)}`], about, behind());
      const number = value ? button(".score", openPart, figure(value)) : el("span.none", "–");
      return el(value ? "div.part" : "div.part.empty", el("span.name", name), number);
    });
    const standing = el("div.standing", button(".score", open, figure(score)), bar(score));
    return el("div.influencer", person(author), standing, cells);
  }

  const heads = parts.map(described).map(({ name, about }) => Object.assign(el("div.part", name), { title: about ?? "" }));
  // Influence is a standing and not a degree of sureness, so the slider leaves it alone.
  const listed = thread.influences;
  return el(
    "section.influencers",
    el("h3", "Who carries the thread"),
    el("p.note", "Influence runs from 0 to 1. Each of its parts grows by up to 1 for each claim or person."),
    listed.length && el("div.influencer.heads", el("span.person"), el("div.standing", "Influence"), heads),
    paged(".rows", listed, 8, row, "These signals give nobody's influence."),
  );
}

function moves(thread) {
  function move(signal) {
    const winner = signal.target?.post;
    const sentences = [...new Set(signal.evidence.map((each) => each.span).filter(Boolean))].slice(0, 3);
    const text = sentences.map((span) => span.text).join(" … ");
    return el(
      "div.move",
      el("p.who", person(winner?.author), " moved ", person(signal.post.author), " ", scoreButton(signal)),
      winner && quotation(winner, { text }),
      el("span.arrow"),
      quotation(signal.post, signal.span),
    );
  }
  const concessions = thread.signals.filter((signal) => signal.role === "concession" && shown(signal));
  return el(
    "section.moves",
    el("h3", "Who moved whom"),
    paged(".rows", concessions, 4, move, "Nobody was found to give ground."),
  );
}
