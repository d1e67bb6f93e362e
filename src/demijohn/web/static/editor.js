// Adding and removing a recipe's rows, with its figures kept up to date.
import { keepAnswering } from "./live.js";

const form = document.getElementById("editor");
const recalculate = keepAnswering(form, form.dataset.figures, document.getElementById("figures"));

form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add]")) {
    const rows = target.previousElementSibling;
    const blank = document.getElementById(`new-${target.dataset.add}`).innerHTML;
    rows.insertAdjacentHTML("beforeend", blank.replaceAll("ROW", rows.dataset.next++));
    rows.lastElementChild.querySelector("input").focus();
  } else if (target.matches("[data-drop]")) {
    target.closest(".rows").nextElementSibling.focus();
    target.closest(".row").remove();
    recalculate();
  }
});

// Another hop has another alpha acid. Left empty, it comes from the stock or the catalog.
form.addEventListener("input", ({ target }) => {
  if (/^hop-\d+-name$/.test(target.name)) form.elements[target.name.replace("name", "alpha")].value = "";
}, true);
