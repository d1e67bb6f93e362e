// Dialogs, parts of a page that keep themselves fresh, and the message from the page before.
import "./forms.js";
import "./files.js";
import { showFlash } from "./messages.js";

const REFRESH_SECONDS = 30;

// On a phone the navigation is one row that scrolls.
const place = document.querySelector("nav [aria-current]");
place?.closest("nav").scrollTo(place.offsetLeft - innerWidth / 2, 0);

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) {
    const dialog = document.getElementById(opener.dataset.open);
    const { heading, ...values } = JSON.parse(opener.dataset.fill);
    const form = dialog.querySelector("form");
    if (Object.keys(values).length) form.reset(); // what was typed for one row must not go to another
    if (heading) dialog.querySelector("h2").textContent = heading;
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    dialog.showModal();
  }
  target.closest("[data-close]")?.closest("dialog").close();
  if (target.closest("[data-print]")) window.print();
});

for (const part of document.querySelectorAll("[data-refresh]")) {
  const refresh = async () => {
    if (document.hidden) return;
    const reply = await fetch(part.dataset.refresh).catch(() => null);
    if (!reply?.ok || reply.redirected) return showFlash({ warnings: ["Demijohn does not answer, so this page may be out of date."] });
    const focused = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
    part.innerHTML = await reply.text();
    if (focused) part.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus();
    showFlash({});
  };
  setInterval(refresh, REFRESH_SECONDS * 1000);
  document.addEventListener("visibilitychange", refresh);
}
