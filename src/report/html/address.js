// The address holds the filters, the view and what is open, so that a link or the Back button gives the same page.

const readAddress = () => Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([, it]) => it));

// What the last change was, if the next of its kind is to replace it: a word that is typed is one step back.
let lastChange;

function writeAddress(place, change) {
  const hash = `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
  const replaces = change === "opening" || (change === "typing" && lastChange === change);
  lastChange = change;
  try {
    history[replaces ? "replaceState" : "pushState"](null, "", hash);
  } catch {
    // A sandboxed frame, as some CI services use, may not change its address.
  }
}

function followAddress(show) {
  addEventListener("hashchange", () => {
    lastChange = undefined;
    show(readAddress());
  });
  show(readAddress());
}
