// Ask the app again as a form changes: one question at a time, and always once more for the last change.
import { clearProblems, post, showProblem } from "./messages.js";

export function keepAnswering(form, url, place) {
  let asking = false;
  let changed = false;
  async function ask() {
    changed = true;
    if (asking) return;
    asking = true;
    place.setAttribute("aria-busy", "true");
    while (changed) {
      changed = false;
      const answer = await post(url, new FormData(form));
      clearProblems(form);
      place.classList.toggle("stale", Boolean(answer.error));
      if (answer.error) showProblem(form, answer, false);
      else place.innerHTML = answer.html;
    }
    place.removeAttribute("aria-busy");
    asking = false;
  }
  form.addEventListener("input", ask);
  ask();
  return ask;
}
