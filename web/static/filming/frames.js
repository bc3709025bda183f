// Sends a video's picture as a JPEG, at the best quality that the link keeps up with.
const LONGEST_SIDE = 1280; // it never shrinks, because the reader starts afresh when the size changes
const QUALITIES = [0.8, 0.6, 0.45, 0.3]; // the sample images read as well at the last as at the first
const SLOW_MS = 100; // to send one. Ten a second leaves room above the six at which the screens warn
const FAST_MS = 50; // so far below that a step up does not lead straight to a step down
const REVIEW_MS = 1000; // of sending, so that one slow frame changes nothing
const ANSWER_MS = 4000; // no later frame is sent meanwhile, so a lost one is given up soon
const sender = Math.random().toString(36).slice(2);
const canvas = document.createElement("canvas");
let step = 0; // in QUALITIES
let lately = { pictures: 0, ms: 0 };

function reviewQuality(tookMs) {
  lately = { pictures: lately.pictures + 1, ms: lately.ms + tookMs };
  if (lately.ms < REVIEW_MS) return;
  const usualMs = lately.ms / lately.pictures;
  if (usualMs > SLOW_MS) step = Math.min(step + 1, QUALITIES.length - 1);
  if (usualMs < FAST_MS) step = Math.max(step - 1, 0);
  lately = { pictures: 0, ms: 0 };
}

function jpegOf(video) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  // toBlob waits for an idle moment, which on a busy phone can be a second away.
  const jpeg = atob(canvas.toDataURL("image/jpeg", QUALITIES[step]).split(",")[1]);
  return new Uint8Array(jpeg.length).map((_, index) => jpeg.charCodeAt(index));
}

/** Sends one frame, and returns what went wrong in words for a player, or "". `view` counts the camera's starts. */
export async function sendPicture(video, view) {
  const t = performance.now() / 1000;
  const body = jpegOf(video);
  const began = performance.now();
  try {
    const response = await fetch(`/camera/frame?t=${t}&sender=${sender}&view=${view}`, { method: "POST", body, signal: AbortSignal.timeout(ANSWER_MS) });
    return response.ok ? "" : (await response.json()).error;
  } catch {
    return "Zonkcam is not answering. Still trying…";
  } finally {
    reviewQuality(performance.now() - began);
  }
}
