const { html, seatClass } = referee;

// A card that the reader may not see has no number.
const card = (number, isLegal) =>
  html("span", { class: ["fives-card", isLegal && "legal", !number && "back"] }, number);

const hand = (seat, { table, seats }, view) => {
  const numbers = seats[seat] ?? Array(table.counts[seat]).fill(null);
  const cards = numbers.map((number) => card(number, view.legal[seat].includes(`${number}`)));
  return html("div", { class: ["hand", seatClass(seat)] }, view.label(seat), cards);
};

referee.drawing({
  draw(stage, scene, view) {
    const [next] = scene.hidden ?? [];
    const pile = html("p", { class: "pile" }, `Pile: ${scene.table.pile}`);
    const hint = next && html("p", {}, `The next card is ${next}`);
    const hands = view.names.map((_, seat) => hand(seat, scene, view));
    stage.append(html("div", { class: "fives" }, pile, hint, hands));
  },

  describe: ([kind, number]) => (kind === "draw" ? `draws ${number ?? "a card"}` : null),
});
