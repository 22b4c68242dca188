// The map: each claim in the middle, what backs it on one side and what attacks it on the other.

function linkCard(link, statement) {
  const elsewhere = link.post !== statement.span.post;
  return el(
    `div.card.${link.role}`,
    el("div.tag", ROLES[link.role].name, " ", scoreButton(link), elsewhere && byline(link.post)),
    Object.assign(el("p", link.span?.text), { dir: "auto" }),
  );
}

function statementRow(statement) {
  const links = statement.links.filter((link) => shown(link) && link.role in ROLES);
  const claim = statement.claim && shown(statement.claim) ? statement.claim : null;
  const side = (classes, chosen) => chosen.length && paged(classes, chosen, 4, (link) => linkCard(link, statement));
  return (claim || links.length) && el(
    "div.statement",
    el(
      claim ? "div.card.centre.claim" : "div.card.centre",
      el("div.tag", claim ? ["Claim ", scoreButton(claim)] : "Statement"),
      Object.assign(el("p", statement.span.text ?? "(the whole post)"), { dir: "auto" }),
    ),
    side(".backing", links.filter((link) => link.role !== "attack")),
    side(".attacks", links.filter((link) => link.role === "attack")),
  );
}

function postCard(post) {
  const of = (role) => post.signals.filter((signal) => signal.role === role && shown(signal));
  const stances = of("stance").filter((signal) => signal.target);
  return el(
    "article.post",
    el(
      "div.heading",
      byline(post),
      stances.map((signal) => el("span", `${way(signal)} `, byline(signal.target.post), " ", scoreButton(signal))),
      of("persuasion").map((signal) => el("span", "strength ", scoreButton(signal))),
      of("entailment").map((signal) => el("span", "shows ", el("bdi", signal.hypothesis), " ", scoreButton(signal))),
      when(post.time),
    ),
    post.statements.map(statementRow),
  );
}

function claimMap(thread) {
  const inHeading = (signal) => ["claim", "stance", "persuasion", "entailment"].includes(signal.role) && shown(signal);
  const posts = thread.posts.filter(
    (post) => post.signals.some(inHeading) || post.statements.some(({ links }) => links.some(shown)),
  );
  return el(
    "section.map",
    el("h3", "What is claimed, what backs it and what attacks it"),
    paged(".rows", posts, 30, postCard, "No claim reaches the least score shown."),
  );
}
