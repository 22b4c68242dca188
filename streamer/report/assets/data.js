// Reading the blocks that packing.py writes.

const block = (id) => JSON.parse(byId(id).textContent);
const least = () => byId("least").valueAsNumber;
const shown = (signal) => signal.score >= least();

function unpack(summary) {
  const data = block(`t${summary.number}`);
  const posts = data.posts.map(([id, author, time, url], place) => (
    { id, author, time, url, place, spans: [], signals: [], statements: [] }
  ));
  const spans = data.spans.map(([post, text, start]) => ({ post: posts[post], text, start }));
  const signals = data.signals.map(([role, score, post, span, target, against, label, evidence = [], hypothesis]) => (
    { role, score, post: posts[post], span: spans[span], target: spans[target], against, label, evidence, hypothesis }
  ));
  const named = (numbers) => numbers.map((number) => signals[number]);
  for (const span of spans) if (span.text) span.post.spans.push(span);
  for (const signal of signals) {
    signal.evidence = named(signal.evidence);
    signal.post.signals.push(signal);
  }
  for (const [span, claim, links] of data.statements) {
    spans[span].post.statements.push({ span: spans[span], claim: signals[claim], links: named(links) });
  }
  const influences = data.influences.map(([author, score, parts, evidence]) => (
    { author, score, parts, evidence: named(evidence) }
  ));
  return { ...summary, posts, signals, influences };
}
