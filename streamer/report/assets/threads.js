// The list of threads, and the view of one.

const reaching = (scores) => {
  const floor = least();
  return scores.filter((score) => score >= floor).length;
};

// Five calm replies are added to each thread, so that one retort does not outrank a long quarrel.
const contested = (thread) => reaching(thread.disagreements) / (thread.replies + 5);

const ORDERS = {
  contested,
  moved: (thread) => reaching(thread.concessions),
  replies: (thread) => thread.replies,
  latest: (thread) => Date.parse(thread.last) || 0,
};

const dissent = (thread) => `${reaching(thread.disagreements)} of ${counted(thread.replies, "reply", "replies")} disagree`;
const groundGiven = (thread) => `${counted(reaching(thread.concessions), "gives", "give")} ground`;

function ranked(threads) {
  const sought = byId("search").value.trim().toLowerCase();
  const measure = ORDERS[byId("order").value];
  return threads
    .filter(({ title, community, id }) => [title, community, id].some((text) => text?.toLowerCase().includes(sought)))
    .map((thread) => [measure(thread), thread])
    .sort((one, other) => other[0] - one[0])
    .map(([, thread]) => thread);
}

function threadLink(thread) {
  const link = el(
    "a.thread",
    Object.assign(el("span.title", thread.title), { dir: "auto" }),
    bar(contested(thread)),
    el("span.note", [dissent(thread), reaching(thread.concessions) && groundGiven(thread)].filter(Boolean).join(", ")),
  );
  return Object.assign(link, { href: `#${encodeURIComponent(thread.id)}` });
}

function threadView(thread) {
  const against = thread.signals.filter((signal) => signal.against && shown(signal));
  const openDissent = () => openWords(dissent(thread), ROLES.stance.about, against);
  const conceded = thread.signals.filter((signal) => signal.role === "concession" && shown(signal));
  const openGround = () => openWords(groundGiven(thread), ROLES.concession.about, conceded);
  return [
    Object.assign(el("a.back", "← All threads"), { href: "#" }),
    Object.assign(el("h2", thread.title), { dir: "auto" }),
    el(
      "p.facts",
      el("span.note", thread.community && [el("bdi", thread.community), " / "], el("bdi", thread.id)),
      button(".score", openDissent, dissent(thread)),
      button(".score", openGround, groundGiven(thread)),
    ),
    el("p.note", "A model read these posts, and it makes mistakes. Click any number to check the words behind it."),
    influencers(thread),
    moves(thread),
    claimMap(thread),
  ];
}
