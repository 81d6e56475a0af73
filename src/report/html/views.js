// Builds the parts of the page. Text goes in only as text nodes, never as markup.

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const pill = (tone, text) => element("span", { class: `pill ${tone}` }, text);
const hint = (text) => element("p", { class: "hint" }, text);
const byOutcome = ([, [a]], [, [b]]) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome);
const leafCount = (found) => counted(leavesOf(found).length, "leaf", "leaves");

// Its contents are built when it is first opened. `key` is its name in the address, under `kind`.
function disclosure(kind, key, summary, contents) {
  const made = element("details", { class: kind, "data-key": key }, element("summary", {}, summary));
  const fill = () => made.children.length === 1 && made.append(element("div", { class: "body" }, contents()));
  made.addEventListener("toggle", fill);
  return made;
}

const linkView = (place, words) => element("p", {}, element("a", { href: `#${new URLSearchParams(place)}` }, words));

// Shows the first items, and more on request, so that the page's size does not grow with the results. One that
// `isWanted` is among them, wherever it belongs.
function paged(all, firstPage, view, { heading, isWanted = () => false }) {
  const wanted = all.slice(firstPage).find(isWanted);
  const items = wanted ? [wanted, ...all.filter((item) => item !== wanted)] : all;
  const rows = element("div", { class: "rows" }, heading);
  const more = element("button", { type: "button", class: "more" });
  let shown = 0;
  const show = (count) => {
    const added = items.slice(shown, shown + count).map(view);
    rows.append(...added);
    shown += added.length;
    more.hidden = shown === items.length;
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    return added[0];
  };
  more.addEventListener("click", () => show(200).querySelector("summary").focus());
  show(firstPage);
  return element("div", {}, rows, more);
}

function commandView(command) {
  const text = element("pre", {}, command);
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(text);
    // A page that is served without TLS has no clipboard object.
    const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
    button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  });
  return element("div", { class: "command" }, text, button);
}

function devicesOf(same) {
  const devices = [...new Set(same.map(({ device }) => device))].sort((a, b) => a - b);
  return `${devices.length > 1 ? "devices" : "device"} ${devices.join(", ")}`;
}

const isListed = ({ failed, outcome }) => failed || outcome.value === "difference";

// Results that ended alike are shown once, with the calls and the command of the first.
function occasionView(same) {
  const [{ run, seconds, detail, cause, outcome }] = same;
  const where = [runs.length > 1 && runs[run], devicesOf(same), `${(seconds * 1e3).toFixed(1)} ms`];
  const part = (title, text) => (text ? [element("h3", {}, title), element("pre", {}, text)] : []);
  return element("div", { class: "occasion" },
    element("p", {}, pill(outcome.tone, labelOf(same[0])), " ", where.filter(Boolean).join(" · ")),
    cause && (isListed(same[0]) ? linkView({ defect: cause.name }, cause.name) : hint(cause.name)),
    detail.message && element("pre", {}, detail.message),
    part("It passes alone, and fails after", detail.predecessors.join("\n")),
    part("Last calls", detail.calls.join("\n")),
    part("Stack", detail.stack.join("\n")),
    part("The worker printed", detail.output),
    detail.command && [element("h3", {}, "Run it"), commandView(detail.command)],
    detail.repro && [element("h3", {}, "Get a reproducer"), commandView(detail.repro)]);
}

function cellView(leaf, run) {
  const labels = [...groupBy(leaf.results.filter((result) => result.run === run), labelOf)].sort(byOutcome);
  const text = (label, same) => (labels.length > 1 ? `${label}: ${devicesOf(same)}` : label);
  const pills = labels.map(([label, same]) => pill(same[0].outcome.tone, text(label, same)));
  return element("span", { class: "cell pills" }, pills.length ? pills : element("span", { class: "hint" }, "not selected"));
}

function sourceView([title, url, says]) {
  const link = element("a", { href: url, target: "_blank", rel: "noreferrer" }, title);
  return element("p", { class: "source" }, element("strong", {}, "Source: "), link, `: ${says}`);
}

// `shown` are those of its results that the list is about.
function leafView([leaf, shown]) {
  const message = shown.find(isListed)?.detail.message.split("\n")[0];
  const name = element("span", { class: "id" }, leaf.id, message && element("span", { class: "message" }, message));
  const likeness = (result) => [result.run, labelOf(result), result.cause?.place].join();
  return disclosure("leaf", leaf.id, [name, ...runs.map((_, run) => cellView(leaf, run))], () => [
    element("p", {}, element("strong", {}, "Rule: "), leaf.rule),
    ...leaf.sources.map(sourceView),
    hint(leaf.tags.map((tag) => `[${tag}]`).join(" ")),
    ...[...groupBy(leaf.results, likeness).values()].map(occasionView),
    linkView({ leaf: leaf.id }, "Link to this leaf"),
  ]);
}

function leavesView(found, firstPage, wanted) {
  const names = runs.map((name) => element("span", { class: "cell" }, name));
  const heading = runs.length > 1 && element("div", { class: "heading" }, element("span", {}, "Leaf"), names);
  const isWanted = ([{ id }]) => id === wanted;
  return paged([...groupBy(found, ({ leaf }) => leaf)], firstPage, leafView, { heading, isWanted });
}

function causeView([cause, failures], wantedLeaf) {
  const share = (same) => {
    const [{ run, outcome }] = same;
    const core = leavesOf(same).filter(({ tags }) => tags.includes("core")).length;
    const words = `${outcome.name}: ${leavesOf(same).length}${core ? `, ${core} core` : ""}`;
    return pill(outcome.tone, runs.length > 1 ? `${runs[run]}, ${words}` : words);
  };
  const shares = [...groupBy(failures, ({ run, outcome }) => `${run} ${outcome.name}`)].sort().map(([, it]) => share(it));
  const summary = [...cause.header.cloneNode(true).children, element("span", { class: "pills" }, shares)];
  return disclosure("defect", cause.name, summary, () => {
    const [entry, list] = [cause.entry.cloneNode(true), leavesView(failures, 20, wantedLeaf)];
    for (const command of entry.querySelectorAll(".command")) command.replaceWith(commandView(command.textContent));
    const rows = [...list.querySelectorAll("details")];
    (rows.find(({ dataset }) => dataset.key === wantedLeaf) ?? rows[0]).open = true;
    return [entry, linkView({ defect: cause.name }, "Link to this entry"), list];
  });
}

function causesView(found, firstPage, { defect, leaf }) {
  const groups = [...groupBy(found, ({ cause }) => cause)].sort(([a], [b]) => a.place - b.place);
  const view = paged(groups, firstPage, (it) => causeView(it, leaf), { isWanted: ([{ name }]) => name === defect });
  if (groups.length === 1) view.querySelector("details").open = true;
  return view;
}

// What only some runs selected is no change, and comes last.
function changesView(found, wanted) {
  const UNSHARED = "Not run in every run";
  const groups = groupBy(found, ({ leaf }) => leaf.change ?? (isInEveryRun(leaf) ? null : UNSHARED));
  const list = (title) => [
    element("h2", {}, `${title}: ${leafCount(groups.get(title))}`),
    leavesView(groups.get(title), title === UNSHARED ? 3 : 20, wanted),
  ];
  const changes = CHANGES.filter((title) => groups.has(title));
  const direction = `From ${runs[0]} to ${runs.at(-1)}${changes.length ? "" : ", none of these leaves has changed"}.`;
  return [hint(direction), ...changes.flatMap(list), ...(groups.has(UNSHARED) ? list(UNSHARED) : [])];
}

function functionView(name, counts, chosen) {
  const share = ({ called, failed }) => {
    const tone = failed ? "bad" : called ? "good" : "idle";
    const heat = failed ? 12 + (38 * failed) / called : 14;
    return element("span", { class: `share ${tone}`, style: `--heat: ${heat}%` }, called ? `${failed}/${called}` : "–");
  };
  const words = counts.map(({ called, failed }, run) => `${runs[run]}: ${failed} of ${called} leaves failed`);
  const title = `${name}. ${words.join(". ")}`;
  const attributes = { type: "button", value: name, title, "aria-label": title, "aria-pressed": name === chosen };
  return element("button", attributes,
    element("span", { class: "id" }, name.split(/(?=[A-Z][a-z])/).flatMap((word) => [word, element("wbr", {})])),
    counts.map(share));
}
