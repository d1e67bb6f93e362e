// Each slider and the box beside it hold one target. With a style, an empty box means the style's range.
import { keepAnswering } from "./live.js";

const form = document.getElementById("wishes");

if (form) {
  const sliders = [...form.querySelectorAll("[data-for]")];
  for (const slider of sliders) {
    const box = form.elements[slider.dataset.for];
    slider.addEventListener("input", () => (box.value = slider.value));
    box.addEventListener("input", () => (slider.value = parseFloat(box.value) || slider.value));
  }
  const style = form.elements.namedItem("style");
  style.addEventListener("input", () => {
    const ranges = JSON.parse(style.selectedOptions[0].dataset.ranges ?? "{}");
    for (const slider of sliders) {
      const box = form.elements[slider.dataset.for];
      const range = ranges[slider.dataset.for];
      if (range) slider.value = (range[0] + range[1]) / 2;
      box.placeholder = range ? range.join("-") : "";
      box.value = range ? "" : slider.value;
    }
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  keepAnswering(form, "/design", document.getElementById("designs"));
}
