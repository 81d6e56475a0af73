// Ties the filters, the address and the keyboard to the views.

const byId = (id) => document.getElementById(id);
const [form, functionMap] = [byId("filters"), byId("functions")];

function addOptions(name, values) {
  form.elements[name].append(...values.map((value) => new Option(String(value).replace("_", " "), value)));
}

function offerFilters() {
  const occurring = (field) => new Set(results.map((result) => result[field]));
  const [statuses, verdicts] = [occurring("status"), occurring("verdict")];
  form.elements.status.append(new Option("any failure", "failed"));
  addOptions("status", STATUSES.filter((status) => statuses.has(status)));
  addOptions("status", [...VERDICTS, DIFFERENCE].filter((verdict) => verdict !== "ok" && verdicts.has(verdict)));
  addOptions("device", [...occurring("device")].sort((a, b) => a - b));
  for (const [name, values] of [["tag", new Set(leaves.flatMap(({ tags }) => tags))], ["call", data.functions]]) {
    for (const value of [...values].sort()) form.elements[name].append(new Option(value));
  }
  byId("differ").hidden = runs.length < 2;
}

// The map is one stop for the Tab key, so that its buttons do not stand between the reader and the results.
function makeTabStop(button) {
  for (const other of functionMap.children) other.tabIndex = other === button ? 0 : -1;
}

function render() {
  const filters = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  const found = matching(filters);
  const isFiltered = found.length < results.length;
  const all = counted(results.length, "result", "results");
  byId("count").value = isFiltered ? `${found.length.toLocaleString("en")} of ${all}` : all;
  const [failures, differences] = [found.filter(({ failed }) => failed), found.filter((it) => it.verdict === DIFFERENCE)];
  byId("failures").replaceChildren(failures.length ? defectsView(failures, 8) : hint("No failures."));
  byId("differences").replaceChildren(differences.length ? defectsView(differences, 3) : "");
  byId("differences").parentElement.hidden = !differences.length;
  byId("results").replaceChildren(found.length ? leavesView(found, 50) : hint("No result matches."));

  const counts = [...functionCounts(found)].filter(([, each]) => !isFiltered || each.some(({ called }) => called));
  functionMap.replaceChildren(...counts.map(([name, each]) => functionView(name, each, filters.call)));
  makeTabStop(functionMap.querySelector('[aria-pressed="true"]') ?? functionMap.firstChild);
  try {
    history.replaceState(null, "", `#${new URLSearchParams(filters)}`);
  } catch {
    // A sandboxed frame, as some CI services use, may not change its address.
  }
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of form.querySelectorAll("[name]")) {
    if (field.type === "checkbox") field.checked = wanted.has(field.name);
    else field.value = wanted.get(field.name) ?? "";
  }
  render();
}

form.addEventListener("input", render);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(render));
addEventListener("hashchange", followAddress);

functionMap.addEventListener("click", (event) => {
  const name = event.target.closest("button")?.value;
  if (!name) return;
  form.elements.call.value = form.elements.call.value === name ? "" : name;
  render();
  const button = [...functionMap.children].find(({ value }) => value === name);
  makeTabStop(button);
  button.focus();
});

functionMap.addEventListener("keydown", (event) => {
  const buttons = [...functionMap.children];
  const columns = getComputedStyle(functionMap).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = buttons[buttons.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  makeTabStop(next);
  next.focus();
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === form.elements.search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  form.elements.search.focus();
});

for (const button of document.querySelectorAll("[data-section]")) {
  button.addEventListener("click", () => {
    byId(button.dataset.section).scrollIntoView();
    byId(button.dataset.section).focus();
  });
}

document.title = `${runs.map(({ name, title }) => `${name}: ${title}`).join(" | ")} – hip-graph-cts`;
byId("runs").append(...runs.map(runView));
functionMap.style.setProperty("--runs", runs.length);
if (runs.length > 1) functionMap.before(hint(`From left to right: ${runs.map(({ name }) => name).join("; ")}.`));
offerFilters();
followAddress();
