// Draws chess from the scene that display.py makes. A square is 100 units, and so is a piece.
const { html, svg, seatClass } = referee;

const FILES = "abcdefgh";
const COLOURS = ["White", "Black"];
const NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const WORTH = { q: 9, r: 5, b: 3, n: 3, p: 1 };

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const foot = (half) => `M${50 - half} 88v-5q0-6 6-6h${2 * half - 12}q6 0 6 6v5z`;
const band = (y, half) =>
  `M${50 - half} ${y}h${2 * half}a3.5 3.5 0 0 1 0 7h${-2 * half}a3.5 3.5 0 0 1 0-7z`;

// Each piece's solid parts from back to front, and the lines drawn on them.
const SHAPES = {
  p: [["M43 50c0 12-3 21-10 27h34c-7-6-10-15-10-27z", disc(50, 33, 12), band(44, 11), foot(23)]],
  r: [
    ["M35 38 32 77h36l-3-39z", "M27 16h11v8h7v-8h10v8h7v-8h11v16l-8 8H35l-8-8z", foot(27)],
    "M37 40h26M33 77h34",
  ],
  n: [
    [
      "M32 77c0-13 14-18 17-31-5 5-11 5-15 8-3 3-4 7-9 6s-11-5-9-11c3-7 9-13 12-21 2-4 5-6 8-7l1-10 9 8c22 0 32 22 29 58z",
      foot(27),
    ],
    `${disc(36, 32, 1.2)}M22 51l1-1M54 27c10 5 14 20 14 42M35 77h36`,
  ],
  b: [
    [
      "M42 64c0 6-3 10-8 13h32c-5-3-8-7-8-13z",
      "M50 20C37 30 31 39 31 47c0 6 4 11 9 14h20c5-3 9-8 9-14 0-8-6-17-19-27z",
      disc(50, 16, 5),
      band(59, 13),
      foot(26),
    ],
    "M58 34 49 46M39 62.5h22",
  ],
  q: [
    [
      "M30 71 16 31l18 19-1-29 12 26 5-31 5 31 12-26-1 29 18-19-14 40z",
      ...[disc(16, 28, 5), disc(33, 19, 5), disc(50, 14, 5), disc(67, 19, 5), disc(84, 28, 5)],
      band(70, 20),
      foot(28),
    ],
    "M32 70h36M31 77h38",
  ],
  k: [
    [
      "M47 7h6v7h7v6h-7v12h-6V20h-7v-6h7z",
      "M50 28c-7 0-10 7-8 14l8 18 8-18c2-7-1-14-8-14z",
      "M30 71C25 62 16 58 16 48c0-15 26-18 34 4 8-22 34-19 34-4 0 10-9 14-14 23z",
      band(70, 20),
      foot(28),
    ],
    "M50 53v17M32 70h36M31 77h38",
  ],
};

const seatOf = (letter) => (letter === letter.toUpperCase() ? 0 : 1);
const nameOf = (square) => FILES[square % 8] + (8 - Math.floor(square / 8));
const squareOf = (name) => FILES.indexOf(name[0]) + 8 * (8 - name[1]);

const figure = (letter, attributes) => {
  const [solids, lines] = SHAPES[letter.toLowerCase()];
  return svg(
    "g",
    { ...attributes, class: ["figure", seatOf(letter) ? "black" : "white", attributes?.class] },
    solids.map((d) => svg("path", { d })),
    lines && svg("path", { class: "lines", d: lines }),
  );
};

// Where each piece that has just moved came from, by where it is now. Castling moves two.
const origins = ({ move, squares }) => {
  const [from, to] = [squareOf(move), squareOf(move.slice(2))];
  const castled = squares[to].toLowerCase() === "k" && Math.abs(from - to) === 2;
  return { [to]: from, ...(castled && { [(from + to) / 2]: to > from ? from + 3 : from - 4 }) };
};

const board = (table, { seat, previous, noMove, legal, better }) => {
  const place = (square) => {
    const seen = seat === 1 ? 63 - square : square;
    return [100 * (seen % 8), 100 * Math.floor(seen / 8)];
  };
  const letters = [...table.squares];
  const stepped = previous && table.move && previous.table.squares !== table.squares;
  const cameFrom = stepped ? origins(table) : {};

  const tile = (letter, square) => {
    const [[x, y], name] = [place(square), nameOf(square)];
    const shade = (square + Math.floor(square / 8)) % 2 ? "dark" : "light";
    return svg(
      "g",
      { class: ["tile", shade, !noMove && table.move?.includes(name) && "latest"] },
      svg("rect", { x, y, width: 100, height: 100 }),
      letter === "Kk"[table.checked] &&
        svg("circle", { class: "check", cx: x + 50, cy: y + 50, r: 46 }),
      x === 0 && svg("text", { x: 4, y: y + 20 }, name[1]),
      y === 700 && svg("text", { x: x + 97, y: 795, "text-anchor": "end" }, name[0]),
    );
  };

  const piece = (letter, square) => {
    const [[x, y], [fromX, fromY]] = [place(square), place(cameFrom[square] ?? square)];
    return svg(
      "g",
      { "data-piece": letter, "data-square": nameOf(square), transform: `translate(${x} ${y})` },
      figure(letter, {
        class: square in cameFrom && "moved",
        "--from": `${fromX - x}px ${fromY - y}px`,
      }),
    );
  };

  // A frame marks each piece that can move, and a dot each square that one can move to.
  const squaresIn = (at) => [...new Set(legal.flat().map((move) => move.slice(at, at + 2)))];
  const centre = (name) => place(squareOf(name)).map((edge) => edge + 50);
  const movable = (name) => {
    const [x, y] = place(squareOf(name));
    return svg("rect", { class: "movable", x: x + 4, y: y + 4, width: 92, height: 92, rx: 10 });
  };
  const target = (name) => {
    const [cx, cy] = centre(name);
    return svg("circle", { class: "legal", "data-square": name, cx, cy, r: 13 });
  };
  const arrow = (move) => {
    const [[x, y], [toX, toY]] = [centre(move), centre(move.slice(2))];
    const length = Math.hypot(toX - x, toY - y);
    return svg("path", {
      class: "better",
      d: `M25 0H${length}m-26-24 26 24-26 24`,
      transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
    });
  };

  const standing = [...letters.keys()].filter((square) => letters[square] !== ".");
  const inWords = COLOURS.map((colour, owner) => {
    const own = standing.filter((square) => seatOf(letters[square]) === owner);
    return `${colour}: ${own.map((at) => `${NAMES[letters[at].toLowerCase()]} ${nameOf(at)}`).join(", ")}.`;
  });
  const movedLast = standing.toSorted((a, b) => (a in cameFrom) - (b in cameFrom));
  return svg(
    "svg",
    { class: "board", viewBox: "0 0 800 800", role: "img", "aria-label": inWords.join(" ") },
    letters.map(tile),
    squaresIn(0).map(movable),
    movedLast.map((square) => piece(letters[square], square)),
    squaresIn(2).map(target),
    better.filter(Boolean).map(arrow),
  );
};

const countOf = ({ squares }, kind, seat) =>
  squares.split(seat ? kind : kind.toUpperCase()).length - 1;

// The pieces that a seat has more of than the other, and its lead in pawns' worth.
const advantage = (table, seat) => {
  const more = (kind) => countOf(table, kind, seat) - countOf(table, kind, 1 - seat);
  const kinds = Object.keys(WORTH);
  const lead = kinds.reduce((sum, kind) => sum + WORTH[kind] * more(kind), 0);
  const icon = (kind) =>
    svg(
      "svg",
      { viewBox: "12 0 76 100", role: "img", "aria-label": `a ${NAMES[kind]} up` },
      figure(seat ? kind : kind.toUpperCase()),
    );
  return [
    kinds.map((kind) => Array.from({ length: Math.max(0, more(kind)) }, () => icon(kind))),
    lead > 0 && html("span", {}, `+${lead}`),
  ];
};

const opponent = (table, { label }, seat, end) =>
  html(
    "div",
    { class: ["opponent", end, seatClass(seat)], "data-seat": seat },
    label(seat),
    html("small", {}, html("span", {}, COLOURS[seat]), advantage(table, seat)),
  );

referee.drawing({
  draw(stage, { table }, view) {
    const near = view.seat ?? 0;
    stage.append(
      html(
        "div",
        { class: ["board-for-two", view.toMove !== null && "undecided"] },
        opponent(table, view, 1 - near, "far"),
        board(table, view),
        html("p", { class: "written" }, !view.noMove && table.written),
        opponent(table, view, near, "near"),
      ),
    );
  },

  scores: () => [null, null],

  notation: (_, { table }) => table.written,
});
