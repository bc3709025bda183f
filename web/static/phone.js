// Makes this browser the camera: it sends one picture at a time, so a slow network drops frames rather than lagging.
import { isAwake, setFilming } from "./awake.js";
import { sendPicture } from "./pictures.js";

const FRAME_MS = 50;
const RETRY_MS = 1000;
const STALLED_MS = 2000; // longer than a camera takes to start
const STALLED = "The picture has stopped, so no throw is scored. Keep this page in front, or stop the camera and start it again.";
const button = document.querySelector("#film");
const status = document.querySelector("#filming");
const video = document.querySelector("video");

function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

function progress() {
  const awake = isAwake() ? "The screen will stay on." : "Keep the screen from locking.";
  if (document.querySelector("#paused p")) return `Paused. ${awake}`;
  return `${document.querySelector("#too-slow p") ? "Filming too slowly." : "Filming."} ${awake}`;
}

/** After a call or an app switch, Safari pauses the video or mutes the camera, and the last picture stays. */
function isLive(stream) {
  return !video.paused && video.videoWidth > 0 && !stream.getVideoTracks()[0].muted;
}

async function film(stream) {
  const alarm = new Worker("/static/alarm.js");
  alarm.onerror = () => stop("Zonkcam is not answering. Start the camera again.");
  const pause = (ms) => new Promise((resume) => {
    alarm.onmessage = resume;
    alarm.postMessage(ms);
  });
  let last = { frame: null, at: performance.now() };
  while (video.srcObject === stream && stream.active) {
    const began = performance.now();
    let trouble = "";
    if (video.paused) video.play().catch(() => {});
    if (isLive(stream) && video.currentTime !== last.frame) {
      last = { frame: video.currentTime, at: began };
      trouble = await sendPicture(video);
      if (video.srcObject === stream) say(trouble || progress());
    } else if (began - last.at > STALLED_MS) {
      say(STALLED);
    }
    await pause(trouble ? RETRY_MS : began + FRAME_MS - performance.now());
  }
  alarm.terminate();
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

async function start() {
  setFilming(true); // now, since the tap has lapsed by the time the camera is granted
  button.disabled = true;
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
  } catch (error) {
    const cause = error.name === "NotAllowedError" ? "The browser was not allowed to use the camera." : "This browser has no camera to offer.";
    return stop(`${cause} You can take single photos instead.`);
  } finally {
    button.disabled = false;
  }
  video.hidden = false;
  button.textContent = "Stop the camera";
  film(video.srcObject);
}

button.hidden = false;
button.addEventListener("click", () => (video.srcObject ? stop() : start()));
