// Saves a figure as one SVG file, with its panels and legend laid out as on the screen.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @returns {T}
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {Element} picture
 * @returns {string}
 */
function standalone(picture) {
  const frame = picture.getBoundingClientRect();
  const file = document.createElementNS(SVG, "svg");
  file.append(withAttributes(document.createElementNS(SVG, "rect"), { width: "100%", height: "100%", fill: "#fff" }));
  let right = 0;
  for (const part of picture.querySelectorAll("svg, span")) {
    const { left, top, width, height } = part.getBoundingClientRect();
    const [x, y] = [left - frame.left, top - frame.top];
    right = Math.max(right, x + width);
    if (part instanceof SVGElement) {
      file.append(withAttributes(/** @type {Element} */ (part.cloneNode(true)), { x, y, width, height }));
    } else {
      const text = document.createElementNS(SVG, "text");
      text.textContent = part.textContent;
      file.append(withAttributes(text, { x, y: y + 0.72 * height, "font-size": 13 }));
    }
  }
  const [width, height] = [Math.ceil(right) + 8, Math.ceil(frame.height)];
  const font = "Helvetica, Arial, sans-serif";
  withAttributes(file, { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font });
  return new XMLSerializer().serializeToString(file);
}

document.querySelectorAll("figure").forEach((figure, index) => {
  const picture = figure.querySelector(".picture");
  const button = figure.querySelector("button");
  if (!picture || !button) return;
  button.hidden = false;
  button.addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([standalone(picture)], { type: "image/svg+xml" }));
    link.download = `figure-${index + 1}.svg`;
    link.click();
    URL.revokeObjectURL(link.href);
  });
});
