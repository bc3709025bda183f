// When another game comes to the table, this screen goes to it.
const playing = () => document.querySelector("#playing").dataset.url;
let known = playing();

document.addEventListener("updated", () => {
  const [was, now] = [known, (known = playing())];
  if (now && now !== was && now !== location.pathname) location.assign(now);
});
