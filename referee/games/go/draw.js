// Draws Go from the scene that display.py makes. Lines are 10 units apart.
const { html, svg, seatClass } = referee;

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const COLOURS = ["Black", "White"];
const COLOUR_OF = { X: "black", O: "white" };

const shading = (colour, lit, shaded) =>
  svg(
    "radialGradient",
    { id: `${colour}-stone`, cx: 0.35, cy: 0.3, r: 0.75 },
    svg("stop", { offset: 0, "stop-color": lit }),
    svg("stop", { offset: 1, "stop-color": shaded }),
  );

const pointsOf = (rows) =>
  rows.flatMap((row, y) =>
    [...row].map((symbol, x) => ({
      x,
      y,
      colour: COLOUR_OF[symbol],
      name: COLUMNS[x] + (rows.length - y),
    })),
  );

const ruling = (size) => {
  const [lines, far] = [[...Array(size).keys()], 10 * (size - 1)];
  const [gap, letter] = [6 + size / 6, 2 + size / 8];
  const label = (x, y, text) => svg("text", { x, y, "font-size": letter }, text);
  return [
    svg("path", {
      class: "lines",
      d: lines.map((at) => `M${10 * at} 0v${far}M0 ${10 * at}h${far}`).join(""),
    }),
    lines.map((at) => [
      [-gap, far + gap].map((y) => label(10 * at, y, COLUMNS[at])),
      [-gap, far + gap].map((x) => label(x, 10 * at, `${size - at}`)),
    ]),
  ];
};

const board = (table, { previous, noMove, legal, better }) => {
  const [size, points] = [table.rows.length, pointsOf(table.rows)];
  const margin = 8 + size / 4;
  const side = 10 * (size - 1) + 2 * margin;
  const disc = ({ x, y }, r, attributes) =>
    svg("circle", { cx: 10 * x, cy: 10 * y, r, ...attributes });
  const isEmpty = ({ x, y }) => table.rows[y][x] === ".";
  const stones = points.filter((point) => point.colour);
  const latest = !noMove && stones.find((stone) => stone.name === table.move);
  const owned = (rows) => pointsOf(rows ?? []).filter((point) => point.colour && isEmpty(point));
  const pointsIn = (moves) => points.filter((point) => moves.includes(point.name));
  const inWords = COLOURS.map((colour) => {
    const own = stones.filter((stone) => stone.colour === colour.toLowerCase());
    return `${colour}: ${own.map((stone) => stone.name).join(", ") || "no stones"}.`;
  });
  return svg(
    "svg",
    {
      class: "board",
      viewBox: `${-margin} ${-margin} ${side} ${side}`,
      role: "img",
      "aria-label": inWords.join(" "),
    },
    svg("defs", {}, shading("black", "#5c5c5c", "#0a0a0a"), shading("white", "#ffffff", "#cfcdc6")),
    ruling(size),
    points.map((point) => table.stars.includes(point.name) && disc(point, 0.9, { class: "star" })),
    owned(previous?.table.rows).map((point) =>
      disc(point, 4.75, { class: "taken", fill: `url(#${point.colour}-stone)` }),
    ),
    stones.map((stone) =>
      disc(stone, 4.75, {
        class: ["stone", stone.colour],
        fill: `url(#${stone.colour}-stone)`,
        "data-point": stone.name,
      }),
    ),
    pointsIn(legal.flat()).map((point) => disc(point, 1.7, { class: "legal" })),
    pointsIn(better).map((point) => disc(point, 3.8, { class: "better" })),
    latest && disc(latest, 2.3, { class: ["latest", latest.colour] }),
    owned(table.areas).map(({ x, y, colour }) =>
      svg("rect", { class: ["area", colour], x: 10 * x - 2, y: 10 * y - 2, width: 4, height: 4 }),
    ),
  );
};

const opponent = (table, { label }, seat) =>
  html(
    "div",
    { class: ["opponent", seat ? "far" : "near", seatClass(seat)], "data-seat": seat },
    label(seat),
    html(
      "small",
      {},
      html("i", { class: COLOURS[seat].toLowerCase() }),
      `${COLOURS[seat]} · captured ${table.captures[seat]}${seat ? ` · komi ${table.komi}` : ""}`,
    ),
  );

referee.drawing({
  draw(stage, { table }, view) {
    const written =
      table.move && `${COLOURS[1 - (table.played % 2)]} ${table.move.replace("pass", "passes")}`;
    stage.append(
      html(
        "div",
        { class: "board-for-two" },
        opponent(table, view, 1),
        board(table, view),
        html("p", { class: "written" }, !view.noMove && written),
        opponent(table, view, 0),
      ),
    );
  },

  // Until the end only stones count, or the first one would own the whole board.
  scores: ({ table }) => {
    const stones = (symbol) => table.rows.join("").split(symbol).length - 1;
    return [stones("X"), stones("O") + table.komi];
  },
});
