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
const TONES = ["good", "bad", "unsure", "idle"];
const byTone = ([, [a]], [, [b]]) => TONES.indexOf(toneOf(a)) - TONES.indexOf(toneOf(b));

// Its contents are built when it is first opened.
function disclosure(kind, summary, contents) {
  const made = element("details", { class: kind }, element("summary", {}, summary));
  const fill = () => made.children.length === 1 && made.append(element("div", { class: "body" }, contents()));
  made.addEventListener("toggle", fill);
  return made;
}

// Shows the first items, and more on request, so that the page's size does not grow with the results.
function paged(items, firstPage, view, heading) {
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

function runView(run, index) {
  const labels = [...groupBy(results.filter((result) => result.run === index), labelOf)].sort(byTone);
  const segment = ([, same]) => element("span", { class: toneOf(same[0]), style: `flex: ${same.length}` });
  const total = ([label, same]) => pill(toneOf(same[0]), `${same.length.toLocaleString("en")} ${label}`);
  const scoreRow = (cells, row) => {
    const cell = (text, column) =>
      row && column ? element("td", {}, text) : element("th", { scope: row ? "row" : "col" }, text);
    return element("tr", {}, cells.map(cell));
  };
  const sentence = (text) => element("li", {}, text.charAt(0).toUpperCase() + text.slice(1));
  return element("article", { class: `run ${run.tone}` },
    element("div", {},
      runs.length > 1 && hint(run.name),
      element("h2", {}, run.title),
      element("p", { class: "target" }, run.target),
      element("ul", {}, run.grounds.map(sentence)),
      element("div", { class: "bar", "aria-hidden": true }, labels.map(segment)),
      element("div", { class: "pills" }, labels.map(total))),
    run.scores.length && element("div", { class: "scores" }, element("table", {}, run.scores.map(scoreRow))),
    element("dl", {}, run.facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)])));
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

// Results that ended alike are shown once, with the calls and the command of the first.
function occasionView(same) {
  const [{ run, seconds, detail, defect }] = same;
  const where = [runs.length > 1 && runs[run].name, devicesOf(same), `${(seconds * 1e3).toFixed(1)} ms`, defect?.name];
  const part = (title, text) => (text ? [element("h3", {}, title), element("pre", {}, text)] : []);
  return element("div", { class: "occasion" },
    element("p", {}, pill(toneOf(same[0]), labelOf(same[0])), " ", where.filter(Boolean).join(" · ")),
    detail.message && element("pre", {}, detail.message),
    part("It passes alone, and fails after", detail.predecessors.join("\n")),
    part("Last calls", detail.calls.join("\n")),
    part("Stack", detail.stack.join("\n")),
    part("The worker printed", detail.output),
    detail.command && [element("h3", {}, "Run it alone"), commandView(detail.command)],
    detail.repro && [element("h3", {}, "Get a reproducer"), commandView(detail.repro)]);
}

function cellView(leaf, run) {
  const labels = [...groupBy(leaf.results.filter((result) => result.run === run), labelOf)].sort(byTone);
  const text = (label, same) => (labels.length > 1 ? `${label}: ${devicesOf(same)}` : label);
  const pills = labels.map(([label, same]) => pill(toneOf(same[0]), text(label, same)));
  return element("span", { class: "cell pills" }, pills.length ? pills : element("span", { class: "hint" }, "absent"));
}

function sourceView([title, url, says]) {
  const link = element("a", { href: url, target: "_blank", rel: "noreferrer" }, title);
  return element("p", { class: "source" }, element("strong", {}, "Source: "), link, `: ${says}`);
}

function leafView(leaf) {
  const summary = [element("span", { class: "id" }, leaf.id), ...runs.map((_, run) => cellView(leaf, run))];
  const likeness = (result) => [result.run, labelOf(result), result.defect?.name].join();
  return disclosure("leaf", summary, () => [
    element("p", {}, element("strong", {}, "Rule: "), leaf.rule),
    ...leaf.sources.map(sourceView),
    hint(leaf.tags.map((tag) => `[${tag}]`).join(" ")),
    ...[...groupBy(leaf.results, likeness).values()].map(occasionView),
  ]);
}

const leavesOf = (found) => [...new Set(found.map(({ leaf }) => leaf))];
const coreLeaves = (found) => leavesOf(found).filter(({ tags }) => tags.includes("core")).length;

function leavesView(found, firstPage) {
  const names = runs.map(({ name }) => element("span", { class: "cell" }, name));
  const heading = runs.length > 1 && element("div", { class: "heading" }, element("span", {}, "Leaf"), names);
  return paged(leavesOf(found), firstPage, leafView, heading);
}

function defectView([defect, failures]) {
  const share = ([run, same]) => {
    const [all, core] = [leavesOf(same).length, coreLeaves(same)];
    const count =
      core === all ? counted(all, "core leaf", "core leaves") : `${counted(all, "leaf", "leaves")}, ${core} core`;
    const tone = same.some((result) => toneOf(result) === "bad") ? "bad" : toneOf(same[0]);
    return pill(tone, runs.length > 1 ? `${runs[run].name}: ${count}` : count);
  };
  const reason = defect?.reason ?? "No expectation explains these failures.";
  const summary = [
    element("span", { class: "severity" }, defect?.severity ?? "unexplained"),
    element("span", { class: "id" }, defect?.name ?? "No known defect"),
    element("span", { class: "reason" }, reason),
    element("span", { class: "pills" }, [...groupBy(failures, ({ run }) => run)].sort(([a], [b]) => a - b).map(share)),
  ];
  return disclosure("defect", summary, () => {
    const list = leavesView(failures, 20);
    list.querySelector("details").open = true;
    const sources = defect && hint(`Seen in ${defect.seenIn}.${defect.page && ` See ${defect.page}.`}`);
    return [element("p", {}, reason), sources, list];
  });
}

function defectsView(found, firstPage) {
  // First what nobody has explained, then what is new, then the worst harm, then the most leaves.
  const isNew = (result) => toneOf(result) === "bad";
  const rank = ([defect, same]) => [!defect, same.some(isNew), -(defect?.place ?? 0), leavesOf(same).length];
  const groups = [...groupBy(found, ({ defect }) => defect)]
    .map((group) => ({ group, rank: rank(group) }))
    .sort((a, b) => b.rank.map((value, index) => value - a.rank[index]).find(Boolean) ?? 0)
    .map(({ group }) => group);
  const view = paged(groups, firstPage, defectView);
  if (groups.length === 1) view.querySelector("details").open = true;
  return view;
}

function functionView(name, counts, chosen) {
  const share = ({ called, failed }) => {
    const tone = failed ? "bad" : called ? "good" : "idle";
    const heat = failed ? 12 + (38 * failed) / called : 14;
    return element("span", { class: `share ${tone}`, style: `--heat: ${heat}%` }, called ? `${failed}/${called}` : "–");
  };
  const words = counts.map(({ called, failed }, run) => `${runs[run].name}: ${failed} of ${called} leaves failed`);
  const title = `${name}. ${words.join(". ")}`;
  const attributes = { type: "button", value: name, title, "aria-label": title, "aria-pressed": name === chosen };
  return element("button", attributes,
    element("span", { class: "id" }, name.split(/(?=[A-Z][a-z])/).flatMap((word) => [word, element("wbr", {})])),
    counts.map(share));
}
