// The results, and the questions that the page asks of them.

const data = JSON.parse(document.getElementById("data").textContent);
const { runs } = data;

// In the order of `Status` and `Verdict` in record.rs, and of `Change` in compare.rs.
const STATUSES = ["pass", "fail", "crash", "timeout", "skip", "not_run"];
const VERDICTS = ["ok", "known", "regression", "fixed", "flaky", "polluted", "advisory"];
const CHANGES = ["Broken", "Fixed", "Newly skipped", "Much slower", "Skipped before, and failing", "Failing in another way"];

const OUTCOMES = data.outcomes.map(([value, name, tone]) => ({ value, name, tone }));
// The ways to fail, by their values in the address.
const WAYS = { fail: "failed check", crash: "crash", timeout: "timeout", flaky: "flaky", polluted: "polluted" };

const leaves = data.leaves.map(([id, rule, tags, citations, change]) => ({
  id: data.texts[id],
  rule: data.texts[rule],
  tags: data.lists[tags],
  sources: data.citations[citations].map((source) => data.sources[source]),
  change: CHANGES[change],
  results: [],
}));

// Their markup comes with the page, in their order of urgency.
const causes = [...document.querySelectorAll("#plain .cause")].map((article, place) => {
  const [header, entry] = article.children;
  return { place, header, entry, name: header.querySelector(".name").textContent };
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

const results = data.results.map(([run, leaf, device, status, verdict, outcome, micros, apis, detail, cause]) => ({
  run,
  leaf: leaves[leaf],
  device,
  status: STATUSES[status],
  verdict: VERDICTS[verdict],
  outcome: OUTCOMES[outcome],
  failed: ["regression", "known", "advisory"].includes(OUTCOMES[outcome].value),
  seconds: micros / 1e6,
  apis: data.lists[apis],
  detail: details[detail],
  cause: causes[cause],
}));
for (const result of results) result.leaf.results.push(result);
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

const leavesOf = (found) => [...new Set(found.map(({ leaf }) => leaf))];
const failsBy = (result, way) => result.failed && (result.status === way || result.verdict === way);

// A result's outcome, with the way in which it failed where that is not the usual one.
function labelOf(result) {
  const ways = Object.keys(WAYS).filter((way) => way !== "fail" && failsBy(result, way));
  return ways.length ? `${result.outcome.name} (${ways.join(", ")})` : result.outcome.name;
}

// For each run that ran the leaf, the statuses that it had there.
function statusesByRun(leaf) {
  const byRun = groupBy(leaf.results.filter(({ status }) => status !== "not_run"), ({ run }) => run);
  return [...byRun.values()].map((same) => [...new Set(same.map(({ status }) => status))].sort().join());
}

const isInEveryRun = (leaf) => (leaf.isInEveryRun ??= statusesByRun(leaf).length === runs.length);
const differsBetweenRuns = (leaf) => (leaf.differs ??= Boolean(leaf.change) || new Set(statusesByRun(leaf)).size > 1);

function hasStatus(result, status) {
  if (status === "failed") return result.failed;
  return Object.hasOwn(WAYS, status) ? failsBy(result, status) : result.outcome.value === status;
}

// The results that pass the filters and the test of a search, in the order of their ids.
function matching({ status, tag, device, call, run, differ }, isFound) {
  const passes = (result) =>
    (!status || hasStatus(result, status)) &&
    (!device || String(result.device) === device) &&
    (!run || String(result.run) === run) &&
    (!call || result.apis.includes(call)) &&
    isFound(result);
  const found = [];
  for (const leaf of leaves) {
    if ((tag && !leaf.tags.includes(tag)) || (differ && !differsBetweenRuns(leaf))) continue;
    for (const result of leaf.results) if (passes(result)) found.push(result);
  }
  return found;
}

// For each function and run, how many leaves called it and how many of those failed.
const functionCounts = new Map(data.functions.map((name) => [name, runs.map(() => ({ called: 0, failed: 0 }))]));
for (const { leaf, run, failed, apis } of leaves.flatMap((it) => it.results).filter((it) => it.status !== "skip")) {
  for (const name of apis) {
    const count = functionCounts.get(name)?.[run];
    if (!count) continue;
    if (count.lastCaller !== leaf) count.called += 1;
    if (failed && count.lastFailure !== leaf) count.failed += 1;
    count.lastCaller = leaf;
    if (failed) count.lastFailure = leaf;
  }
}
