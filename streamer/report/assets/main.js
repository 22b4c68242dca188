// Wiring the controls. The address names the open thread, so Back and bookmarks work.

const index = block("index");
const threads = index.threads.map((thread, number) => ({ ...thread, number }));
const addressed = new Map(threads.map((thread) => [`#${encodeURIComponent(thread.id)}`, thread]));
let opened = null;

function markOpened() {
  for (const link of byId("threads").querySelectorAll("a")) {
    link.ariaCurrent = addressed.get(link.hash)?.number === opened?.number ? "page" : null;
  }
}

function drawList() {
  const found = ranked(threads);
  byId("threads").replaceChildren(
    el("p.note", counted(found.length, "thread", "threads")),
    paged(".rows", found, 50, threadLink, "No thread matches."),
  );
  markOpened();
}

function drawThread() {
  byId("thread").replaceChildren(...(opened ? threadView(opened) : [el("p.note", "There are no signals to show.")]));
}

function follow() {
  const chosen = addressed.get(location.hash);
  const thread = chosen ?? ranked(threads)[0] ?? threads[0];
  opened = thread && unpack(thread);
  document.body.className = threads.length < 2 ? "single" : chosen ? "reading" : "choosing";
  byId("words").close();
  drawThread();
  markOpened();
  scrollTo(0, 0);
}

byId("least").oninput = () => {
  byId("least-value").textContent = figure(least());
  drawList();
  drawThread();
};
byId("search").oninput = byId("order").onchange = drawList;
byId("words").onclick = (event) => event.target === byId("words") && byId("words").close();
byId("models").textContent = `Made by streamer. Model: ${index.models.filter(Boolean).join(", ") || "none"}.`;
addEventListener("hashchange", follow);
drawList();
follow();
