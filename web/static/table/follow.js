// When another game comes to the table, this screen goes to it.
const playing = () => document.querySelector("#playing").dataset.url;
let known = playing();

document.addEventListener("updated", () => {
  const now = playing();
  if (now && now !== known && now !== location.pathname) location.assign(now);
  known = now;
});
