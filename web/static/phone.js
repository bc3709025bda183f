// Makes this browser the camera: it sends one JPEG at a time, so a slow network drops frames rather than lagging.
const button = document.querySelector("#film");
const status = document.querySelector("#filming");
const video = document.querySelector("video");
const canvas = document.createElement("canvas");
const sender = Math.random().toString(36).slice(2);
const FRAME_MS = 50;
const LONGEST_SIDE = 1280;
let wakeLock;

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

async function stayAwake() {
  if (video.srcObject && !document.hidden) wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

async function sendFrame() {
  const t = performance.now() / 1000;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  // toBlob waits for an idle moment, which on a busy phone can be a second away.
  const jpeg = atob(canvas.toDataURL("image/jpeg", 0.8).split(",")[1]);
  const body = new Uint8Array(jpeg.length).map((_, index) => jpeg.charCodeAt(index));
  const response = await fetch(`/camera/frame?t=${t}&sender=${sender}`, { method: "POST", body, signal: AbortSignal.timeout(4000) });
  return response.ok ? "" : (await response.json()).error;
}

async function film(stream) {
  while (video.srcObject === stream) {
    if (!stream.active) {
      stop();
      return say("The camera was taken away. Start it again.");
    }
    const next = pause(FRAME_MS);
    const trouble = await sendFrame().catch(() => "Zonkcam is not answering. Still trying…");
    if (video.srcObject !== stream) return;
    const awake = wakeLock ? "The screen will stay on." : "Keep the screen from locking.";
    say(trouble || `${document.querySelector("#paused p") ? "Paused." : "Filming."} ${awake}`);
    await (trouble ? pause(1000) : next);
  }
}

function stop() {
  for (const track of video.srcObject.getTracks()) track.stop();
  video.srcObject = null;
  video.hidden = true;
  wakeLock?.release();
  button.textContent = "Start the camera";
  say("");
}

async function start() {
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    video.hidden = false;
    await video.play();
  } catch (error) {
    const cause = error.name === "NotAllowedError" ? "The browser was not allowed to use the camera." : "This browser has no camera to offer.";
    return say(`${cause} You can take single photos instead.`);
  }
  button.textContent = "Stop the camera";
  await stayAwake();
  film(video.srcObject);
}

button.hidden = false;
button.addEventListener("click", () => (video.srcObject ? stop() : start()));
document.addEventListener("visibilitychange", stayAwake);
