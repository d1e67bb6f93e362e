// A field that names a column, a batch or a sample offers those of the chosen file.

const linesOf = (box) => box.value.split("\n").map((line) => line.trim()).filter(Boolean);

function markChosen(field) {
  const chosen = linesOf(field.querySelector("textarea"));
  for (const chip of field.querySelectorAll(".chips button")) chip.setAttribute("aria-pressed", chosen.includes(chip.textContent));
}

export function offerNames(form) {
  for (const field of form.querySelectorAll("[data-source]")) {
    const files = field.dataset.source.split(" ").flatMap((name) => [...form.querySelectorAll(`[data-field="${name}"] [data-offers]`)]);
    const names = [...new Set(files.flatMap((file) => JSON.parse(file.dataset.offers)[field.dataset.offered] ?? []))];
    field.querySelector("datalist")?.replaceChildren(...names.map((name) => new Option(name)));
    const chips = field.querySelector(".chips");
    chips?.replaceChildren(...names.map((textContent) => Object.assign(document.createElement("button"), { type: "button", textContent })));
    if (chips) markChosen(field);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".chips button")) return;
  const field = target.closest(".field");
  const box = field.querySelector("textarea");
  const others = linesOf(box).filter((line) => line !== target.textContent);
  box.value = (others.length < linesOf(box).length ? others : [...others, target.textContent]).join("\n");
  markChosen(field);
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-source] textarea")) markChosen(target.closest(".field"));
});
