// Draws Dendoku from the scene that display.py makes.
const { html, svg, mark, seatClass } = referee;

const [SQUARE, GUTTER, MARGIN] = [40, 8, 22];
const SIDE = 9 * SQUARE + 2 * GUTTER;
const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const COLUMNS = "abcdefghi";

const offset = (index) => SQUARE * (index + 0.5) + GUTTER * Math.floor(index / 3);
const centre = (square) => [offset(square % 9), offset(Math.floor(square / 9))];
const box = (size, rx, attributes = {}) =>
  svg("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx, ...attributes });

const piece = (symbol, owner) => {
  if (symbol === ".") return null;
  if (symbol === "#") {
    return svg("g", { class: "blocker" }, box(36, 5), svg("path", { d: "M-7-7 7 7M7-7-7 7" }));
  }
  return svg(
    "g",
    { class: ["laid", seatClass(owner)], "data-seat": owner },
    box(36, 5),
    svg("text", { x: 1.5, y: 2.5 }, symbol),
    mark(owner, { x: -15.5, y: -15.5, width: 10, height: 10 }),
  );
};

// Two links that chain the three tiles together, and leave their numbers and marks clear.
const scoredLine = ([first, middle, last]) => {
  const [[x, y], [x2, y2]] = [centre(middle), centre(last)];
  const half = Math.hypot(x2 - x, y2 - y) / 2;
  const length = half > SQUARE / 2 ? 12 : 16;
  const angle = (Math.atan2(y2 - y, x2 - x) * 180) / Math.PI;
  return svg(
    "g",
    {
      class: "scored-line",
      "data-squares": [first, middle, last].join(" "),
      transform: `translate(${x} ${y}) rotate(${angle})`,
    },
    [-half, half].map((at) =>
      svg("rect", { x: at - length / 2, y: -3.5, width: length, height: 7, rx: 3.5 }),
    ),
  );
};

// Pencil marks: each number that may be laid on a square has its own place there.
const pencil = (move, isBetter) => {
  const [number, square] = [Number(move[0]), COLUMNS.indexOf(move[2]) + 9 * (move[3] - 1)];
  const [x, y] = centre(square);
  if (isBetter) {
    const place = { class: "better", "data-move": move, transform: `translate(${x} ${y})` };
    return svg("g", place, box(35, 5), svg("text", {}, number));
  }
  const [across, down] = [((number - 1) % 3) - 1, Math.floor((number - 1) / 3) - 1];
  const place = { x: x + 11 * across, y: y + 11 * down };
  return svg("text", { class: "legal", "data-move": move, ...place }, number);
};

const board = ({ table }, { previous, noMove, legal, better }) => {
  const lines = noMove ? [] : table.lines;
  const scored = new Set(lines.flat());
  const squares = [...table.board].map((symbol, square) =>
    svg(
      "g",
      {
        class: [
          "square",
          square === table.last && !noMove && "latest",
          scored.has(square) && "scored",
          previous && previous.table.board[square] !== symbol && "fresh",
        ],
        "data-sign": symbol,
        transform: `translate(${centre(square)})`,
      },
      box(38, 5, { class: "well" }),
      piece(symbol, Number(table.laid_by[square])),
    ),
  );
  const sections = NINE.map((section) => {
    const middle = 10 + 27 * Math.floor(section / 3) + 3 * (section % 3);
    const transform = `translate(${centre(middle)})`;
    return box(3 * SQUARE + 3, 7, { class: "section", transform });
  });
  const coordinates = NINE.map((index) => [
    svg("text", { class: "coordinate", x: offset(index), y: -12 }, COLUMNS[index]),
    svg("text", { class: "coordinate", x: -12, y: offset(index) }, index + 1),
  ]);
  const rows = NINE.map((row) => table.board.slice(9 * row, 9 * row + 9));
  return svg(
    "svg",
    {
      class: "board",
      viewBox: `${-MARGIN} ${-MARGIN} ${SIDE + MARGIN + 4} ${SIDE + MARGIN + 4}`,
      role: "img",
      "aria-label": `The board, by rows: ${rows.join(", ")}`,
    },
    sections,
    coordinates,
    squares,
    lines.map(scoredLine),
    legal.flat().map((move) => pencil(move, false)),
    better.filter(Boolean).map((move) => pencil(move, true)),
  );
};

const partners = (seat) =>
  [...referee.sides.keys()].filter((other) => referee.sides[other] === referee.sides[seat]);

const rack = (seat, { table, seats }, { label, toMove }) => {
  const numbers = seats[seat] ?? Array(table.counts[seat]).fill(null);
  const penalty = toMove === null && table.penalty * numbers.length;
  // The label has the side's score, so a seat with partners also shows its own part of that.
  const own = table.points[seat];
  const part = penalty > 0 ? `${own} − ${penalty}` : partners(seat).length > 1 && `own ${own}`;
  const tiles = numbers.map((number) =>
    html("span", { class: ["rack-tile", number === null && "face-down"] }, number),
  );
  return html(
    "div",
    { class: ["rack", seatClass(seat), seat === toMove && "active"], "data-seat": seat },
    label(seat),
    html("div", { class: "tiles" }, tiles, part && html("small", {}, part)),
  );
};

const bag = ({ table, hidden }) =>
  html(
    "p",
    { class: "bag" },
    html("span", {}, "Bag ", html("b", {}, table.bag)),
    hidden && html("span", { class: "upcoming" }, `next ${[...hidden].join(" ")}`),
  );

const housesOf = (square) => {
  const [row, column] = [Math.floor(square / 9), square % 9];
  return [row, 9 + column, 18 + 3 * Math.floor(row / 3) + Math.floor(column / 3)];
};

// The moves as rules.py lists them. A game has so many that they would be half of its page.
const legalMoves = ({ table, seats }, seat) => {
  const board = [...table.board];
  return [...new Set(seats[seat])].flatMap((number) => {
    const full = board.flatMap((symbol, at) => (symbol === `${number}` ? housesOf(at) : []));
    const fits = (at) => board[at] === "." && !housesOf(at).some((house) => full.includes(house));
    const name = (at) => `${number}@${COLUMNS[at % 9]}${Math.floor(at / 9) + 1}`;
    return [...board.keys()].filter(fits).map(name);
  });
};

referee.drawing({
  draw(stage, scene, view) {
    const bySide = new Set([...view.names.keys()].flatMap(partners));
    const racks = [...bySide].map((seat) => rack(seat, scene, view));
    stage.append(
      html(
        "div",
        { class: ["dendoku", racks.length > 4 && "crowded"] },
        board(scene, view),
        html("div", { class: "racks" }, racks, bag(scene)),
      ),
    );
  },

  scores: ({ table: { points } }) =>
    points.map((_, seat) => partners(seat).reduce((sum, other) => sum + points[other], 0)),

  legal: legalMoves,

  reckoning: ({ table }) => table.reckoning,

  describe: ([kind, what, gain]) =>
    ({
      play: gain > 0 && `scores ${gain}`,
      block: `blocks ${what}`,
      draw: what && `draws ${what}`,
      pass: "passes",
    })[kind],
});
