// Turns the result card's SVG into a PNG, to save, copy or share. Each shape is painted onto a canvas with its computed
// style. That is done in the browser because it has a typeface for every script and emoji in a name.
import { notify } from "../shared/notices.js";

const card = document.querySelector("#card");
const text = document.querySelector("#card-text");
const [share, save, copy, copyText] = ["share-card", "save-card", "copy-card", "copy-text"].map((id) => document.getElementById(id));
const ALIGNMENTS = { start: "left", middle: "center", end: "right" };

const fontOf = (style) => `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

/** Makes a shape's outline the context's path. `number` reads one of the shape's attributes. */
function trace(context, shape, number) {
  context.beginPath();
  if (shape.matches("circle")) context.arc(number("cx"), number("cy"), number("r"), 0, 2 * Math.PI);
  if (shape.matches("polyline")) for (const { x, y } of Array.from(shape.points)) context.lineTo(x, y);
  if (shape.matches("rect")) {
    // Safari 15 has no roundRect.
    const [left, top, right, bottom] = [number("x"), number("y"), number("x") + number("width"), number("y") + number("height")];
    const corners = [[right, top], [right, bottom], [left, bottom], [left, top]];
    context.moveTo((left + right) / 2, top);
    corners.forEach((corner, place) => context.arcTo(...corner, ...corners[(place + 1) % 4], number("rx")));
    context.closePath();
  }
}

function paint(context, shape) {
  const [style, number] = [getComputedStyle(shape), (name) => Number(shape.getAttribute(name))];
  Object.assign(context, { fillStyle: style.fill, strokeStyle: style.stroke, lineWidth: parseFloat(style.strokeWidth) });
  if (shape.matches("text")) {
    Object.assign(context, { font: fontOf(style), textAlign: ALIGNMENTS[style.textAnchor] });
    return context.fillText(shape.textContent, number("x"), number("y"), number("data-room"));
  }
  trace(context, shape, number);
  if (style.fill !== "none") context.fill();
  if (style.stroke !== "none") context.stroke();
}

async function picture() {
  const fonts = [...card.querySelectorAll("text")].map((each) => document.fonts.load(fontOf(getComputedStyle(each)), each.textContent));
  await Promise.allSettled(fonts);
  const { width, height } = card.viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = Object.assign(canvas.getContext("2d"), { lineCap: "round", lineJoin: "round" });
  for (const shape of card.querySelectorAll("rect, circle, polyline, text")) paint(context, shape);
  const png = await new Promise((done) => canvas.toBlob(done, "image/png"));
  return new File([png], `${card.dataset.name}.png`, { type: png.type });
}

/** Shows the PNG and its buttons. It is made beforehand, since a browser shares and copies only during the tap itself. */
function offer(file) {
  const address = URL.createObjectURL(file);
  card.replaceWith(Object.assign(new Image(), { src: address, alt: text.value })); // a long press then saves it too
  Object.assign(save, { href: address, download: file.name, hidden: false });
  const shared = navigator.canShare?.({ files: [file] }) ? { files: [file], text: text.value } : { text: text.value };
  share.hidden = !navigator.share;
  save.classList.toggle("primary", share.hidden);
  share.addEventListener("click", () =>
    navigator.share(shared).catch(({ name }) => name === "AbortError" || notify("It could not be shared. Save the picture instead.")),
  );
  copy.hidden = !window.ClipboardItem;
  copy.addEventListener("click", () =>
    navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(
      () => notify("The picture is copied.", "message"),
      () => notify("This browser would not copy the picture. Save it instead."),
    ),
  );
}

copyText.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(text.value);
    notify("The text is copied.", "message");
  } catch {
    text.closest("details").open = true;
    text.select();
    notify("This browser would not copy it. The text is selected, for you to copy.");
  }
});

picture().then(offer);
