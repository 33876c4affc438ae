// The little that htmx and HTML cannot do. Every page works without it.

const trouble = document.getElementById("trouble");
const isPoll = (event) => event.detail.elt.id === "live";

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event) && document.hidden) event.preventDefault();
  if (!isPoll(event)) trouble.hidden = true;
});

// htmx shows nothing when a request fails. The form stays as it was, so it can be sent again.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    if (isPoll(event)) return;
    const page = new DOMParser().parseFromString(event.detail.xhr.responseText, "text/html");
    trouble.textContent = page.getElementById("advice")?.textContent ?? trouble.dataset.offline;
    trouble.hidden = false;
  });
}

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-print]")) print();
  // A tap closes the list of players; arrow keys also click, but with no detail.
  if (event.detail && event.target.matches(".seats [type=radio]")) {
    event.target.closest("details").open = false;
  }
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(event.target)) menu.open = false;
});

// htmx would send a form whichever button was pressed, even that of "parts/no_enter.html".
document.addEventListener("submit", (event) => event.submitter?.formMethod === "dialog" && event.stopPropagation(), true);

// In a search box, Enter means "search", which typing has done. It must not send the report.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".picker [type=search]")) event.preventDefault();
});

// A score is tapped or typed, so doing one clears the other.
document.addEventListener("input", ({ target }) => {
  const score = target.closest(".score");
  if (!score) return;
  const counts = "[name=own], [name=other]";
  if (target.name === "result") for (const box of score.querySelectorAll(counts)) box.value = "";
  if (target.matches(counts)) for (const button of score.querySelectorAll("[name=result]")) button.checked = false;
});

// A picker's list and its tick can each be overtaken while an answer is on its way.
function carryTick(ticked, to) {
  if (!ticked) return;
  if (!to.querySelector(`#${ticked.id}`)) to.prepend(ticked.closest(".choices > *").cloneNode(true));
  to.querySelector(`#${ticked.id}`).checked = true;
}

// A search brings a new list, but the ticks are those that were last tapped.
document.addEventListener("htmx:beforeSwap", ({ detail: { target: old } }) => {
  if (!old.matches(".picker .choices")) return;
  const ticks = old.querySelectorAll(":checked");
  const carry = () => {
    const list = document.getElementById(old.id);
    for (const box of list.querySelectorAll("[type=checkbox]")) box.checked = false;
    for (const ticked of ticks) carryTick(ticked, list);
  };
  old.parentElement?.addEventListener("htmx:afterSwap", carry, { once: true });
});

// Nobody is on both sides.
document.addEventListener("input", ({ target }) => {
  for (const box of target.closest(".lineup > *")?.querySelectorAll(":checked") ?? []) box.checked = box === target;
});

// What if brings every seat's list and tick, but a list that has been searched stays.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (!detail.target.closest(".picker")?.querySelector("[type=search]")?.value) return;
  detail.shouldSwap = false;
  carryTick(detail.fragment.querySelector(":checked"), detail.target);
});

const zone = document.querySelector("select[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((each) => each.value === here)) zone.value = here;

htmx.onLoad((part) => part.querySelectorAll?.(".chart:has(input)").forEach(makeReadable));

function makeReadable(chart) {
  const [plot, dot, slider, output] = [".plot", "circle", "input", "output"].map((each) => chart.querySelector(each));
  const points = [...chart.querySelectorAll("polyline")]
    .flatMap((line) => {
      const { labels, name } = line.dataset;
      return labels.split("|").map((label, n) => ({ at: line.points[n], text: name ? `${name}: ${label}` : label }));
    })
    .sort((one, other) => one.at.x - other.at.x);
  const show = (n) => {
    slider.value = n;
    slider.ariaValueText = output.textContent = points[n].text;
    dot.setAttribute("cx", `${points[n].at.x / 10}%`);
    dot.setAttribute("cy", `${points[n].at.y / 10}%`);
    dot.setAttribute("r", 5);
  };
  Object.assign(slider, { max: points.length - 1, disabled: false, oninput: () => show(slider.value) });
  plot.onpointerdown = plot.onpointermove = (event) => {
    const box = plot.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 1000;
    const y = ((event.clientY - box.top) / box.height) * 1000;
    const distances = points.map(({ at }) => Math.hypot(at.x - x, (at.y - y) / 10));
    show(distances.indexOf(Math.min(...distances)));
  };
  show(points.length - 1);
}

// The Print link of a table of several pages opens it whole.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  print();
}
