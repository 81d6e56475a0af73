// The results, and the questions that the page asks of them.

const data = JSON.parse(document.getElementById("data").textContent);

// In the order of `Status` and `Verdict` in record.rs.
const STATUSES = ["pass", "fail", "crash", "timeout", "skip", "not_run"];
const VERDICTS = ["ok", "known", "regression", "fixed", "flaky", "polluted", "advisory"];
// Stands in for "known" where the vendor intends the failure.
const DIFFERENCE = "difference";

const runs = data.runs.map((run, index) => {
  const isAmbiguous = data.runs.some((other) => other !== run && other.name === run.name);
  return { ...run, name: isAmbiguous ? `${run.name}, run ${index + 1}` : run.name };
});

const leaves = data.leaves.map(([id, rule, tags, citations]) => ({
  id: data.texts[id],
  rule: data.texts[rule],
  tags: data.lists[tags],
  sources: data.citations[citations].map((source) => data.sources[source]),
  results: [],
}));

const defects = data.defects.map((fields) => {
  const [name, reason, page, seenIn, severity] = fields.map((field) => data.texts[field]);
  return { name, reason, page, seenIn, severity, place: fields.at(-1) };
});

const details = data.details.map(([message, command, repro, output, calls, stack, predecessors]) => ({
  message: data.texts[message],
  command: data.texts[command],
  repro: data.texts[repro],
  output: data.texts[output],
  calls: data.lists[calls],
  stack: data.lists[stack],
  predecessors: data.lists[predecessors],
}));

const results = data.results.map(([run, leaf, device, status, verdict, micros, apis, detail, defect]) => ({
  run,
  leaf: leaves[leaf],
  device,
  status: STATUSES[status],
  verdict: VERDICTS[verdict],
  failed: ["fail", "crash", "timeout"].includes(STATUSES[status]),
  seconds: micros / 1e6,
  apis: data.lists[apis],
  detail: details[detail],
  defect: defects[defect],
}));
for (const result of results) {
  result.leaf.results.push(result);
  if (result.verdict === "known" && result.defect?.severity === DIFFERENCE) {
    Object.assign(result, { verdict: DIFFERENCE, failed: false });
  }
}
leaves.sort((a, b) => (a.id < b.id ? -1 : 1));

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// A result's status, with its verdict where that adds something.
function labelOf({ status, verdict }) {
  if (verdict === "ok" || verdict === "regression") return status.replace("_", " ");
  if (verdict === DIFFERENCE) return "differs";
  return verdict === "fixed" ? "fixed" : `${verdict} ${status}`;
}

function toneOf({ status, verdict, failed }) {
  if (verdict === DIFFERENCE) return "idle";
  if (failed) return verdict === "known" || verdict === "advisory" ? "unsure" : "bad";
  return { pass: "good", skip: "idle", not_run: "bad" }[status];
}

function differsBetweenRuns(leaf) {
  const statusesIn = (run) => new Set(leaf.results.filter((result) => result.run === run).map(({ status }) => status));
  leaf.differs ??= new Set(runs.map((_, run) => [...statusesIn(run)].sort().join())).size > 1;
  return leaf.differs;
}

// The words by which a leaf, a message, a defect or a list of functions is found. Many results share each.
const wordsByThing = new Map();
function hasWord(thing, wordsOf, word) {
  if (!wordsByThing.has(thing)) wordsByThing.set(thing, wordsOf(thing).toLowerCase());
  return wordsByThing.get(thing).includes(word);
}

function mentions(result, word) {
  return (
    hasWord(result.leaf, ({ id, rule }) => `${id} ${rule}`, word) ||
    hasWord(result.detail, ({ message }) => message, word) ||
    (result.defect && hasWord(result.defect, ({ name, reason, severity }) => `${name} ${reason} ${severity}`, word)) ||
    // Nearly every leaf calls something with "graph" in it, so only what starts a function's name looks there.
    (word.startsWith("hip") && hasWord(result.apis, (names) => names.join(" "), word))
  );
}

// The results that pass the filters, in the order of their ids.
function matching({ search = "", status, tag, device, call, differ }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const passes = (result) =>
    (!status || (status === "failed" ? result.failed : result.status === status || result.verdict === status)) &&
    (!device || result.device === Number(device)) &&
    (!call || result.apis.includes(call)) &&
    words.every((word) => mentions(result, word));
  const found = [];
  for (const leaf of leaves) {
    if ((tag && !leaf.tags.includes(tag)) || (differ && !differsBetweenRuns(leaf))) continue;
    for (const result of leaf.results) if (passes(result)) found.push(result);
  }
  return found;
}

// For each function and run, how many leaves called it and how many of those failed. `found` is in the order of ids.
function functionCounts(found) {
  const counts = new Map(data.functions.map((name) => [name, runs.map(() => ({ called: 0, failed: 0 }))]));
  for (const { leaf, run, status, failed, apis } of found) {
    if (status === "skip") continue;
    for (const name of apis) {
      const count = counts.get(name)?.[run];
      if (!count) continue;
      if (count.lastCaller !== leaf) count.called += 1;
      if (failed && count.lastFailure !== leaf) count.failed += 1;
      count.lastCaller = leaf;
      if (failed) count.lastFailure = leaf;
    }
  }
  return counts;
}
