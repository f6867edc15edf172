for (const button of document.querySelectorAll("button[data-copy]")) {
  const source = document.getElementById(button.dataset.copy), label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      source.closest("details").open = true;
      getSelection().selectAllChildren(source);
      button.textContent = "Selected: copy it with the keyboard";
    }
    setTimeout(() => (button.textContent = label), 2500);
  });
}

// Highlight `selected` and its dependents in the graph; by default, the node that the URL names.
function highlightDependents(selected = document.querySelector(".node:target")) {
  const dependents = selected?.dataset.dependents.split(" ").map(id => `node-${id}`) ?? [];
  const ids = new Set([selected?.id, ...dependents]);
  for (const element of document.querySelectorAll(".node, .arrow")) {
    element.classList.toggle("lit", ids.has(element.dataset.tail ?? element.id));
    element.classList.toggle("selected", element === selected);
  }
}
for (const node of document.querySelectorAll(".node")) {
  for (const type of ["pointerenter", "focus"]) node.addEventListener(type, () => highlightDependents(node));
  for (const type of ["pointerleave", "blur"]) node.addEventListener(type, () => highlightDependents());
}
for (const type of ["load", "hashchange"]) addEventListener(type, () => highlightDependents());

// Before printing, expand every section, and scale down each formula that is wider than 40 em.
let expanded = [];
addEventListener("beforeprint", () => {
  expanded = [...document.querySelectorAll("details:not([open])")];
  expanded.forEach(details => (details.open = true));
  const em = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const widths = [...document.querySelectorAll("math")].map(math => [math, math.scrollWidth / em]);
  for (const [math, width] of widths) if (width > 40) math.style.setProperty("--fit", 40 / width);
});
addEventListener("afterprint", () => expanded.forEach(details => (details.open = false)));
