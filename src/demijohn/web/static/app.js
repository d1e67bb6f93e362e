// Dialogs, parts of a page that keep themselves fresh, and the message from the page before.
import "./forms.js";
import "./files.js";
import { clearProblems, showFlash } from "./messages.js";

const REFRESH_SECONDS = 30;

function openDialog(dialog, { fill, present, heading }) {
  const form = dialog.querySelector("form");
  if (Object.keys({ ...fill, ...present }).length) {
    form.reset(); // what was typed for one row must not go to another
    clearProblems(form);
    for (const box of form.querySelectorAll("[data-present]")) delete box.dataset.present;
  }
  if (heading) dialog.querySelector("h2").textContent = heading;
  for (const [name, value] of Object.entries(fill)) {
    if (typeof value === "boolean") form.querySelector(`[type=checkbox][name=${name}]`).checked = value;
    else form.elements[name].value = value;
  }
  for (const [name, value] of Object.entries(present)) {
    form.elements[name].value = value ?? "";
    form.elements[name].dataset.present = form.elements[name].value;
  }
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) openDialog(document.getElementById(opener.dataset.open), JSON.parse(opener.dataset.fill));
  target.closest("[data-close]")?.closest("dialog").close();
  if (target.matches("[data-menu]")) target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false");
  if (target.closest("[data-print]")) window.print();
});

for (const part of document.querySelectorAll("[data-refresh]")) {
  let isStale = false;
  const refresh = async () => {
    if (document.hidden) return;
    const reply = await fetch(part.dataset.refresh).catch(() => null);
    if (!reply?.ok || reply.redirected) {
      isStale = true;
      const cause = reply?.redirected ? "Your login has ended" : "Demijohn does not answer";
      return showFlash({ warnings: [`${cause}, so this page may be out of date.`] });
    }
    const focused = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
    part.innerHTML = await reply.text();
    if (focused) part.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus();
    if (isStale) showFlash({});
    isStale = false;
  };
  setInterval(refresh, REFRESH_SECONDS * 1000);
  document.addEventListener("visibilitychange", refresh);
}
