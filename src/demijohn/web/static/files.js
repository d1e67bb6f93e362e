// Uploading a file, and showing how a table was understood.
import { clearProblems, post, showProblem } from "./messages.js";
import { offerNames } from "./offers.js";

const MOST_SHOWN = 3;

async function showReading(select) {
  const numbers = [...select.selectedOptions].map((option) => option.value).filter(Boolean).slice(0, MOST_SHOWN);
  const parts = await Promise.all(numbers.map(async (number) => {
    const reply = await fetch(`/files/${number}/reading`);
    return reply.ok ? reply.text() : ""; // running the form will say what is wrong with it
  }));
  select.closest(".field").querySelector(".reading").innerHTML = parts.join("");
  offerNames(select.form);
}

async function upload(input) {
  const field = input.closest(".field");
  const select = field.querySelector("select");
  const body = new FormData();
  for (const file of input.files) body.append("file", file);
  clearProblems(field);
  const { files, error } = await post(input.dataset.upload, body);
  input.value = "";
  if (error) return showProblem(input.form, { error, field: field.dataset.field });
  select.multiple = files.length > 1;
  select.selectedIndex = -1;
  for (const { id, name } of files) {
    select.querySelector(`option[value="${id}"]`)?.remove();
    select.prepend(new Option(name, id, false, true));
  }
  select.dispatchEvent(new Event("change", { bubbles: true }));
}

async function correct(choice) {
  const reading = choice.closest(".understood");
  const holder = reading.parentElement;
  const body = new FormData();
  for (const one of reading.querySelectorAll("[data-choice]")) body.append(one.dataset.choice, one.value);
  const { html, error } = await post(`/files/${reading.dataset.file}/reading`, body);
  if (error) return showProblem(choice.form, { error, field: holder.closest(".field").dataset.field });
  reading.outerHTML = html;
  holder.querySelector(`[data-file="${reading.dataset.file}"] [data-choice="${choice.dataset.choice}"]`)?.focus();
  offerNames(holder.closest("form"));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-several]")) target.parentElement.querySelector("select").toggleAttribute("multiple");
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-upload]")) upload(target);
  else if (target.matches("[data-reading]")) showReading(target);
  else if (target.matches("[data-choice]")) correct(target);
});

for (const select of document.querySelectorAll("[data-reading]")) if (select.value) showReading(select);
