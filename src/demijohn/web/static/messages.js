// Talking to the app, and showing what it says. Its words are always set as text.

export async function post(url, body) {
  const reply = await fetch(url, { method: "POST", body }).catch(() => null);
  if (!reply) return { error: "Demijohn does not answer. Is it still running?" };
  if (reply.headers.get("content-type")?.includes("json")) return reply.json();
  return reply.ok ? { html: await reply.text() } : { error: await reply.text() };
}

function paragraph(className, textContent) {
  return Object.assign(document.createElement("p"), { className, textContent });
}

export function showFlash({ message, warnings = [] }) {
  const notes = warnings.map((warning) => paragraph("note warning", warning));
  document.getElementById("flash").replaceChildren(...(message ? [paragraph("note good", message)] : []), ...notes);
}

export function goWith(outcome, url) {
  sessionStorage.flash = JSON.stringify(outcome);
  if (url) return location.assign(url);
  history.scrollRestoration = "manual"; // the message is at the top
  location.reload();
}

export function clearProblems(form) {
  for (const problem of form.querySelectorAll(".problem")) problem.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

export function showProblem(form, { error, field }, focus = true) {
  const problem = paragraph("problem", error);
  problem.setAttribute("role", "alert");
  const place = field && form.querySelector(`[data-field="${CSS.escape(field)}"]`);
  const control = place && place.querySelector("input:not([type=hidden]), select, textarea");
  if (!control) {
    const actions = form.querySelector(":scope > .actions");
    return actions ? actions.before(problem) : form.append(problem);
  }
  place.closest("details")?.setAttribute("open", "");
  (place.querySelector("small") ?? place.lastElementChild).after(problem);
  control.setAttribute("aria-invalid", "true");
  if (focus) control.focus();
}

showFlash(JSON.parse(sessionStorage.flash ?? "{}"));
sessionStorage.removeItem("flash");
