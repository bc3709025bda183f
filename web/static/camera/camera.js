// Setting up a camera. It polls for the dice that are read and the advice on its place, which change too often to be a
// live part. It also lets the host drag out the area to watch, and sends that through the page's own form.
const ASK_MS = 700; // follows a camera that is being moved, and leaves time to read each line
const SMALLEST_PERCENT = 10; // the server refuses a smaller area, and such a drag was only a click

setInterval(async () => {
  const answer = await fetch("/camera/advice").then((response) => response.json()).catch(() => null);
  if (!answer) return;
  const [line, read] = ["#advice", "#read"].map((part) => document.querySelector(part));
  if (line.textContent !== answer.advice) line.textContent = answer.advice;
  line.parentElement.classList.toggle("well-placed", answer.well_placed);
  read.replaceChildren(...answer.dice.map((value) => Object.assign(document.createElement("span"), { className: `die v${value}` })));
  read.ariaLabel = `The dice that are read: ${answer.dice.join("-")}`;
}, ASK_MS);

document.addEventListener("pointerdown", (down) => {
  const frame = down.target.closest(".framed svg");
  if (!frame) return;
  const box = frame.getBoundingClientRect();
  const percent = (offset, length) => Math.round(Math.min(100, Math.max(0, (100 * offset) / length)));
  const areaTo = (event) => {
    const [left, right] = [down, event].map((e) => percent(e.clientX - box.left, box.width)).sort((a, b) => a - b);
    const [top, bottom] = [down, event].map((e) => percent(e.clientY - box.top, box.height)).sort((a, b) => a - b);
    return { left, top, right, bottom };
  };
  const outline = frame.firstElementChild;
  const before = outline.cloneNode();
  frame.setPointerCapture(down.pointerId);
  frame.onpointermove = (event) => {
    const { left, top, right, bottom } = areaTo(event);
    for (const [name, value] of Object.entries({ x: left, y: top, width: right - left, height: bottom - top })) {
      outline.setAttribute(name, value);
    }
  };
  frame.onpointerup = (event) => {
    frame.onpointermove = frame.onpointerup = null;
    const area = areaTo(event);
    if (area.right - area.left < SMALLEST_PERCENT || area.bottom - area.top < SMALLEST_PERCENT) return outline.replaceWith(before);
    const form = document.querySelector("#area details form");
    for (const [edge, value] of Object.entries(area)) form.elements[edge].value = value;
    form.requestSubmit();
  };
});
