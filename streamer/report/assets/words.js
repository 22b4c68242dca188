// The dialog that every number opens: the words behind it.

const SURE = "The score is how sure the model is, from 0 to 1.";
const ROLES = {
  claim: { name: "Claim", about: `The author asserts something that others could dispute. ${SURE}` },
  justification: { name: "Reason", way: "is a reason for", about: `The author backs their own claim. ${SURE}` },
  support: { name: "Support", way: "supports", about: `One person backs what another said. ${SURE}` },
  attack: { name: "Attack", way: "attacks", about: `One statement speaks against another. ${SURE}` },
  stance: { name: "Stance", about: `Where a reply stands on the post that it answers. ${SURE}` },
  persuasion: { name: "Strength", about: "How strongly a reply argues, among replies. It is not a chance of success." },
  concession: { name: "Gives ground", way: "gives ground to", about: `The author yields a point. ${SURE}` },
  entailment: { name: "Shows", about: `These words show that a hypothesis holds of their author. ${SURE}` },
};
const STANCES = new Map([["agree", "agrees with"], ["disagree", "disagrees with"]]);
const way = (signal) => ROLES[signal.role]?.way ?? STANCES.get(signal.label) ?? "answers";

function openWords(title, about, signals, draw = finding) {
  const dialog = byId("words");
  const heading = Object.assign(el("h2", title), { id: "words-title" });
  dialog.replaceChildren(
    el("div.top", heading, button(".close", () => dialog.close(), "Close")),
    el("div.inside", el("p.note", about), paged(".findings", signals, 20, draw, "Nothing was found.")),
  );
  if (!dialog.open) dialog.showModal();
}

/** The score of one signal, as a way to its words and those of its evidence. */
function scoreButton(signal) {
  const { name, about } = ROLES[signal.role] ?? { name: signal.role };
  const open = () => openWords(`${name} ${figure(signal.score)}`, about, [signal, ...signal.evidence]);
  return Object.assign(button(".score", open, figure(signal.score)), { title: `${name}: see the words` });
}

/** Signals hold sentences, never a whole post: for a post, give the sentences that they do hold. */
function quotation(post, span) {
  const known = span?.text ? [span] : [...post.spans].sort((one, other) => one.start - other.start);
  const text = known.map((each) => each.text).join(" … ");
  const words = text ? Object.assign(el("p", text), { dir: "auto" }) : el("p.note", "No signal quotes this post.");
  return el("blockquote", words, byline(post));
}

function finding(signal) {
  return el(
    `div.finding.${signal.role in ROLES ? signal.role : "other"}`,
    el("div.tag", `${ROLES[signal.role]?.name ?? signal.role} ${figure(signal.score)}`),
    signal.hypothesis && el("p", el("bdi", signal.hypothesis), ` (${signal.label})`),
    quotation(signal.post, signal.span),
    signal.target && [el("div.way", way(signal)), quotation(signal.target.post, signal.target)],
  );
}
