// Enter goes to the next box, and what was typed outlives a reload: the signal is poor among steel tanks.
const form = document.querySelector("form.round");
const boxes = [...(form?.querySelectorAll("input:not([type=checkbox])") ?? [])];
const DRAFT_HOURS = 3;

const draft = JSON.parse(sessionStorage.round ?? "{}");
if (Date.now() - draft.at < DRAFT_HOURS * 3600_000) for (const box of boxes) box.value = draft.values[box.name] ?? "";

form?.addEventListener("input", ({ target }) => {
  if (!boxes.includes(target)) return;
  target.closest("fieldset").querySelector("[type=checkbox]").checked = false; // it vouched for the value before
  sessionStorage.round = JSON.stringify({ at: Date.now(), values: Object.fromEntries(boxes.map((box) => [box.name, box.value])) });
});

form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !boxes.includes(event.target)) return;
  event.preventDefault();
  (boxes[boxes.indexOf(event.target) + 1] ?? form.querySelector("button")).focus();
});

form?.addEventListener("taken", () => {
  sessionStorage.removeItem("round");
  form.reset();
});
