// A tap on a regular gives them the next free seat, and another takes it away. The starting scores follow the seats.
const form = document.querySelector("#new-game");
const seats = [...form.elements.player];
const scores = [...form.elements.score];
const regulars = [...form.querySelectorAll(".regulars button")];
const seatOf = (name) => seats.find((seat) => seat.value.trim().toLowerCase() === name.toLowerCase());

/** Gives each seat its regular's colour. A newcomer gets one when the game starts. */
function colourSeats() {
  for (const seat of seats) seat.parentElement.className = "seat";
  for (const { value, dataset } of regulars) seatOf(value)?.parentElement.classList.add(dataset.colour);
}

/** Presses the seated regulars' buttons, and labels each starting score with its seat's name. */
function markSeated() {
  if (regulars.length) colourSeats();
  for (const regular of regulars) regular.ariaPressed = Boolean(seatOf(regular.value));
  scores.forEach((score, place) => {
    const [name, label] = [seats[place].value.trim(), score.parentElement.querySelector("bdi")];
    label.textContent = name || label.dataset.unnamed;
    score.parentElement.hidden = place > 1 && !name && !score.value;
  });
}

for (const regular of regulars) {
  regular.addEventListener("click", () => {
    const taken = seatOf(regular.value);
    const staying = seats.filter((seat) => seat !== taken && seat.value.trim());
    const names = staying.map((seat) => seat.value);
    const totals = staying.map((seat) => scores[seats.indexOf(seat)].value);
    if (!taken) names.push(regular.value);
    seats.forEach((seat, place) => (seat.value = names[place] ?? ""));
    scores.forEach((score, place) => (score.value = totals[place] ?? ""));
    seats[names.length - 1]?.closest("details")?.setAttribute("open", "");
    markSeated();
  });
}
form.addEventListener("input", markSeated);
markSeated();
