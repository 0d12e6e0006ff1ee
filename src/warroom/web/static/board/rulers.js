// Holds a map's rulers at the edges of the view, and thins them out to what can be read.

export const RULER_PIXELS = 20;
const HALF_WIDTH = RULER_PIXELS / 2;
const STRIDES = [1, 2, 4, 10, 20, 50, 100];

/** `corner` is the place at the view's top left. */
export function keepRulersInView(svg, corner, scale) {
  const edge = (axis) => Math.max(-(HALF_WIDTH + 1) / scale, corner[axis] + HALF_WIDTH / scale);
  hold(svg.querySelector(".rulers .across"), "x", `0 ${edge("y")}`, scale);
  hold(svg.querySelector(".rulers .down"), "y", `${edge("x")} 0`, scale);
}

function hold(ruler, axis, offset, scale) {
  ruler.setAttribute("transform", `translate(${offset})`);
  const labels = ruler.querySelectorAll("text");
  if (labels.length < 2) return;
  const gap = (labels[1].getAttribute(axis) - labels[0].getAttribute(axis)) * scale;
  const needed = axis === "x" ? 6 + 9 * labels[labels.length - 1].textContent.length : 15;
  const stride = STRIDES.find((each) => each * gap >= needed) ?? STRIDES.at(-1);
  if (Number(ruler.dataset.stride) === stride) return;
  ruler.dataset.stride = stride;
  labels.forEach((label, index) => label.classList.toggle("thinned", index % stride > 0));
}
