// Makes this browser the camera: it sends one picture at a time, so a slow network drops frames rather than lagging.
import { isAwake, setFilming } from "../shared/wake_lock.js";
import { sendPicture } from "./frames.js";

const FRAME_MS = 50; // at most 20 frames a second, a little more than the server looks at
const RETRY_MS = 1000; // after a frame that was refused or lost
const STALLED_MS = 2000; // longer than a camera takes to start
const STALLED = "The picture has stopped, so no throw is scored. Keep this page in front, or stop the camera and start it again.";
const IN_USE = "Another app or page is using the camera. Close it, and start the camera again.";
const REFUSALS = { NotAllowedError: "The browser was not allowed to use the camera.", NotReadableError: IN_USE, AbortError: IN_USE };
const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };
const button = document.querySelector("#film");
const status = document.querySelector("#filming");
const video = document.querySelector("video");
const lenses = document.querySelector("#lenses select");
let starts = 0;

function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

function progress() {
  const awake = isAwake() ? "The screen will stay on." : "Keep the screen from locking.";
  if (document.querySelector("#paused p")) return `Paused. ${awake}`;
  return `${document.querySelector("#too-slow p:not(.area-lost)") ? "Filming too slowly." : "Filming."} ${awake}`;
}

/** Says whether the video still runs. After a call or an app switch Safari pauses or mutes it, and the picture stays. */
function isLive(stream) {
  return !video.paused && video.videoWidth > 0 && !stream.getVideoTracks()[0].muted;
}

/** Sends the stream's frames until it is stopped. A worker keeps the time, so that a hidden page films on. */
async function film(stream, view) {
  const timer = new Worker("/static/filming/timer_worker.js");
  timer.onerror = () => stop("Zonkcam is not answering. Start the camera again.");
  const pause = (ms) => new Promise((resume) => {
    timer.onmessage = resume;
    timer.postMessage(ms);
  });
  let last = { frame: null, at: performance.now() };
  while (video.srcObject === stream && stream.active) {
    const began = performance.now();
    let trouble = "";
    if (video.paused) video.play().catch(() => {});
    if (isLive(stream) && video.currentTime !== last.frame) {
      last = { frame: video.currentTime, at: began };
      trouble = await sendPicture(video, view);
      if (video.srcObject === stream) say(trouble || progress());
    } else if (began - last.at > STALLED_MS) {
      say(STALLED);
    }
    await pause(trouble ? RETRY_MS : began + FRAME_MS - performance.now());
  }
  timer.terminate();
  if (video.srcObject === stream) stop("The camera was taken away. Start it again.");
}

function stop(why = "") {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.srcObject = null;
  video.hidden = true;
  setFilming(false);
  button.textContent = "Start the camera";
  say(why);
}

/** Opens the lens that was last chosen here, or else the one at the back. */
async function openLens() {
  const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
  try {
    if (localStorage.lens) return await open({ deviceId: { exact: localStorage.lens } });
  } catch (error) {
    if (error.name in REFUSALS) throw error; // otherwise that lens is gone, or has been given another id
  }
  return open({ facingMode: "environment" });
}

/** Fills the menu of lenses. A browser names them only once it has been allowed to film. */
async function offerLenses() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  const cameras = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  lenses.replaceChildren(...cameras.map(({ label, deviceId }, index) => new Option(label || `Lens ${index + 1}`, deviceId)));
  lenses.value = video.srcObject?.getVideoTracks()[0].getSettings().deviceId ?? localStorage.lens;
  lenses.parentElement.hidden = cameras.length < 2;
}

async function start() {
  setFilming(true); // now, since the tap has lapsed by the time the camera is granted
  button.disabled = lenses.disabled = true;
  try {
    video.srcObject = await openLens();
  } catch (error) {
    return stop(`${REFUSALS[error.name] ?? "This browser has no camera to offer."} You can take single photos instead.`);
  } finally {
    button.disabled = lenses.disabled = false;
    offerLenses();
  }
  video.hidden = false;
  button.textContent = "Stop the camera";
  film(video.srcObject, ++starts);
}

button.hidden = false;
button.addEventListener("click", () => (video.srcObject ? stop() : start()));
lenses.addEventListener("change", () => {
  localStorage.lens = lenses.value;
  stop(); // a phone opens only one lens at a time
  start();
});
