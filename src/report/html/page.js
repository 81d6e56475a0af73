// Ties the filters, the address and the keyboard to the views.

const byId = (id) => document.getElementById(id);
const [form, functionMap, controls] = ["filters", "functions", "toolbar"].map(byId);
const main = document.querySelector("main");
const tabs = [...controls.querySelectorAll("nav button")];
const fields = [...form.querySelectorAll("[name]")];
const isComparing = runs.length > 1;
const firstView = isComparing ? "changes" : results.some(isListed) ? "failures" : "results";

// What the address holds, or would if it could be changed.
let place = {};

function offerFilters() {
  const options = (pairs) => pairs.map(([value, name]) => new Option(name ?? value, value));
  const distinct = (values) => options([...new Set(values)].map((value) => [value]));
  const { status, device, tag, call, run } = form.elements;
  status.append(...options([["failed", "any failure"], ...OUTCOMES.map(({ value, name }) => [value, name])]));
  status.append(element("optgroup", { label: "Any failure that is a" }, options(Object.entries(WAYS))));
  device.append(...distinct(results.map((result) => result.device).sort((a, b) => a - b)));
  tag.append(...distinct(leaves.flatMap(({ tags }) => tags).sort()));
  call.append(...distinct([...data.functions].sort()));
  run.append(...options([...runs.entries()]));
  for (const part of document.querySelectorAll(".comparing")) part.hidden = !isComparing;
}

// A value that this run lacks is shown all the same, so that no filter is in force unseen.
function fillFilters() {
  for (const field of fields) {
    const value = place[field.name] ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) field.append(new Option(value));
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.value !== value) field.value = value;
  }
}

function filtersInWords() {
  const name = (field) => field.labels[0].firstChild.textContent.trim() || field.labels[0].textContent.trim();
  const value = (field) => (field.type === "checkbox" ? "" : ` ${field.selectedOptions?.[0].text ?? field.value}`);
  return fields.filter((field) => place[field.name]).map((field) => name(field) + value(field)).join("; ");
}

function currentView() {
  if (tabs.some(({ value, hidden }) => value === place.view && !hidden)) return place.view;
  return place.defect ? "failures" : place.leaf ? "results" : firstView;
}

// The map is one stop for the Tab key.
function makeTabStop(button) {
  for (const other of functionMap.children) other.tabIndex = other === button ? 0 : -1;
}

function renderFailures(found) {
  const failures = found.filter(({ failed }) => failed);
  const differences = found.filter(({ outcome }) => outcome.value === "difference");
  const none = () => [
    hint(found.length < results.length ? "No failure matches these filters." : "No failures."),
    linkView({ ...place, view: "results" }, `Show ${leafCount(found)}`),
  ];
  byId("failures").replaceChildren(...(failures.length ? [causesView(failures, 30, place)] : found.length ? none() : []));
  byId("differences").replaceChildren(differences.length ? causesView(differences, 10, place) : "");
  byId("differences").parentElement.hidden = !differences.length;
}

function renderFunctions(found) {
  const called = new Set([...new Set(found.map(({ apis }) => apis))].flat());
  const shown = [...functionCounts].filter(([name]) => found.length === results.length || called.has(name));
  functionMap.replaceChildren(...shown.map(([name, counts]) => functionView(name, counts, place.call)));
  makeTabStop(functionMap.querySelector('[aria-pressed="true"]') ?? functionMap.firstChild);
}

function render(notices = []) {
  fillFilters();
  const { isFound, unmatched } = compileSearch(place.search);
  const [found, view] = [matching(place, isFound), currentView()];
  const [shown, all] = [leavesOf(found).length, counted(leaves.length, "leaf", "leaves")];
  byId("count").value = shown < leaves.length ? `${shown.toLocaleString("en")} of ${all}` : all;
  if (!found.length && results.length) notices.push(`No leaf matches these filters: ${filtersInWords()}.`);
  notices.push(...unmatched.map((term) => `Nothing on this page matches ${term}.`));
  byId("notices").replaceChildren(...notices.map((notice) => element("p", {}, notice)));

  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.value === view);
  for (const section of main.querySelectorAll("[data-view]")) section.hidden = section.dataset.view !== view;
  if (view === "failures") renderFailures(found);
  if (view === "changes") byId("changes").replaceChildren(...(found.length ? changesView(found, place.leaf) : []));
  if (view === "results") byId("results").replaceChildren(found.length ? leavesView(found, 50, place.leaf) : "");
  if (view === "functions") renderFunctions(matching({ ...place, call: "" }, isFound));
}

// The height of what stays over the lists.
const stuckHeight = () => (getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0);

function showTopOfList() {
  const { top } = main.getBoundingClientRect();
  if (top < stuckHeight() || top > innerHeight * 0.75) scrollBy(0, top - controls.offsetHeight);
}

function go(changes, how) {
  place = { ...place, view: currentView(), defect: "", leaf: "", ...changes };
  if (place.view === firstView) place.view = "";
  writeAddress(place, how);
  render();
  if (how !== "typing") showTopOfList();
}

let hasLoaded = false;

function arrive(wanted) {
  const needsTwo = !isComparing && (wanted.differ || wanted.run || wanted.view === "changes");
  place = needsTwo ? { ...wanted, differ: "", run: "" } : wanted;
  render(needsTwo ? ["This page has one run, so there is nothing to compare. That part of the address is ignored."] : []);
  const [kind, key] = place.defect ? ["defect", place.defect] : ["leaf", place.leaf];
  const rows = main.querySelectorAll(`[data-view]:not([hidden]) .${kind}`);
  const row = [...rows].find(({ dataset }) => dataset.key === key);
  if (row) {
    row.open = true;
    row.firstChild.focus({ preventScroll: true });
    scrollBy(0, row.getBoundingClientRect().top - coveredHeight(row));
  } else if (key) {
    byId("notices").append(element("p", {}, `This list has no ${kind} ${key}.`));
  }
  if (!row && hasLoaded) showTopOfList();
  hasLoaded = true;
}

function coveredHeight(row) {
  return stuckHeight() + (row.closest(".rows")?.querySelector(":scope > .heading")?.offsetHeight ?? 0);
}

form.addEventListener("input", ({ target }) => {
  const value = target.type === "checkbox" ? (target.checked ? "on" : "") : target.value;
  go({ [target.name]: value }, target.name === "search" ? "typing" : "choosing");
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  go(Object.fromEntries(fields.map(({ name }) => [name, ""])), "choosing");
});
for (const tab of tabs) tab.addEventListener("click", () => go({ view: tab.value }, "choosing"));

main.addEventListener("click", ({ target }) => {
  const row = target.closest("summary")?.parentElement;
  if (!row) return;
  const [opened, defect] = [row.open ? "" : row.dataset.key, row.parentElement.closest(".defect")?.dataset.key];
  const named = row.matches(".defect") ? { defect: opened, leaf: "" } : { defect, leaf: opened };
  place = { ...place, view: currentView(), ...named };
  writeAddress(place, "opening");
});

// A browser takes a row that lies under the toolbar to be in view.
main.addEventListener("focusin", ({ target }) => {
  const hiddenBy = coveredHeight(target) - target.getBoundingClientRect().top;
  if (hiddenBy > 0 && target.matches(":focus-visible")) scrollBy(0, -hiddenBy - 4);
});

functionMap.addEventListener("click", ({ target }) => {
  const name = target.closest("button")?.value;
  if (!name) return;
  go({ call: name, view: "results" }, "choosing");
  byId("results").querySelector("summary")?.focus({ preventScroll: true });
});

const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;

functionMap.addEventListener("keydown", (event) => {
  const buttons = [...functionMap.children];
  const columns = getComputedStyle(functionMap).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = buttons[buttons.indexOf(event.target) + step];
  if (!next || hasModifier(event)) return;
  event.preventDefault();
  makeTabStop(next);
  next.focus();
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === form.elements.search || hasModifier(event)) return;
  event.preventDefault();
  form.elements.search.focus();
});

byId("plain").remove();
controls.hidden = main.hidden = false;
// On a small screen the grounds would push every failure off it.
if (innerWidth <= 760 || innerHeight <= 760) for (const it of document.querySelectorAll(".run details")) it.open = false;
functionMap.style.setProperty("--runs", runs.length);
if (isComparing) functionMap.before(hint(`From left to right: ${runs.join("; ")}.`));
offerFilters();
const noteToolbar = () => document.body.style.setProperty("--toolbar", `${stuckHeight()}px`);
new ResizeObserver(noteToolbar).observe(controls);
noteToolbar();
followAddress(arrive);
