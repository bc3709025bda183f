// A tap on a regular gives them the next free seat, and another takes it away.
const form = document.querySelector("#new-game");
const seats = [...form.elements.player];
const regulars = [...form.querySelectorAll(".regulars button")];
const seatOf = (name) => seats.find((seat) => seat.value.trim().toLowerCase() === name.toLowerCase());

function markSeated() {
  for (const regular of regulars) regular.ariaPressed = Boolean(seatOf(regular.value));
}

for (const regular of regulars) {
  regular.addEventListener("click", () => {
    const taken = seatOf(regular.value);
    const names = seats.filter((seat) => seat !== taken && seat.value.trim()).map((seat) => seat.value);
    if (!taken) names.push(regular.value);
    seats.forEach((seat, place) => (seat.value = names[place] ?? ""));
    seats[names.length - 1]?.closest("details")?.setAttribute("open", "");
    markSeated();
  });
}
form.addEventListener("input", markSeated);
markSeated();
