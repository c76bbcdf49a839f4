// Draws light cycles from the scene that display.py makes. One unit is one square.
const { html, svg, mark, seatClass } = referee;

const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const ANGLES = { N: 0, E: 90, S: 180, W: 270 };
const HEADINGS = { N: "north", E: "east", S: "south", W: "west" };
const SQUARES_PER_MARK = 4;
const RIM = 0.3;
const BURST =
  "M0-.46.11-.2.36-.3.24-.05.47.1.19.16.22.43 0 .25-.22.43-.19.16-.47.1-.24-.05-.36-.3-.11-.2z";

const squaresOf = (table, seat) => {
  const squares = [table.starts[seat]];
  for (const move of table.paths[seat]) {
    const [[x, y], [dx, dy]] = [squares.at(-1), STEPS[move]];
    squares.push([x + dx, y + dy]);
  }
  return squares;
};

const markAt = (seat, [x, y], size) =>
  mark(seat, { x: x - size / 2, y: y - size / 2, width: size, height: size });

const floor = (rows, width, height) => {
  const columns = Array.from({ length: width - 1 }, (_, x) => `M${x + 0.5}-.5v${height}`);
  const lines = rows.slice(1).map((_, y) => `M-.5 ${y + 0.5}h${width}`);
  const walls = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(
      ({ 0: { length }, index }) => `M${index - 0.5} ${y - 0.5}h${length}v1h${-length}z`,
    ),
  );
  return [
    svg("rect", { class: "floor", x: -0.5, y: -0.5, width, height }),
    svg("path", { class: "grid", d: [...columns, ...lines].join("") }),
    svg("path", { class: "walls", d: walls.join("") }),
  ];
};

const isOut = (table, seat) => table.crashes[seat] !== null || table.forfeited[seat];

const trail = (table, seat, moved) => {
  const squares = squaresOf(table, seat);
  const settled = moved ? squares.slice(0, -1) : squares;
  const line = (name, points) =>
    svg("path", { class: name, d: `M${points[0]}L${points.join(" ")}`, pathLength: 1 });
  return svg(
    "g",
    { class: ["trail", seatClass(seat), isOut(table, seat) && "out"], "data-seat": seat },
    line("glow", squares),
    line("light", settled),
    moved && line("light latest", squares.slice(-2)),
    settled.map((square, index) => index % SQUARES_PER_MARK === 0 && markAt(seat, square, 0.3)),
  );
};

const head = (table, seat, moved) => {
  const heading = table.crashes[seat] ?? table.paths[seat].at(-1);
  const [dx, dy] = STEPS[heading] ?? [0, 0];
  const square = squaresOf(table, seat).at(-1);
  return svg(
    "g",
    {
      class: ["cycle", seatClass(seat), isOut(table, seat) && "out", moved && "moved"],
      "data-seat": seat,
      "data-square": square.join(" "),
      transform: `translate(${square})`,
    },
    svg(
      "g",
      { "--from": `${-dx}px ${-dy}px` },
      heading
        ? svg("path", {
            class: "body",
            d: "M0-.56C.3-.42.4-.2.4.05a.4.4 0 0 1-.8 0C-.4-.2-.3-.42 0-.56z",
            transform: `rotate(${ANGLES[heading]})`,
          })
        : svg("circle", { class: "body", r: 0.42 }),
      markAt(seat, [0, 0], 0.42),
    ),
  );
};

const burst = (table, seat, previous) => {
  if (table.crashes[seat] === null) return null;
  const [[x, y], [dx, dy]] = [squaresOf(table, seat).at(-1), STEPS[table.crashes[seat]]];
  return svg(
    "g",
    {
      class: ["crash", previous?.table.crashes[seat] === null && "fresh"],
      "data-seat": seat,
      transform: `translate(${x + 0.62 * dx} ${y + 0.62 * dy})`,
    },
    svg("path", { d: BURST }),
  );
};

// A small arrow beside the head for each legal move, since a crash is legal too.
const choices = (table, seat, { legal, better }) =>
  legal[seat].map((move) =>
    svg("path", {
      class: ["legal", move === better[seat] && "better"],
      "data-move": move,
      d: "M-.2-.74 0-.96.2-.74",
      transform: `translate(${squaresOf(table, seat).at(-1)}) rotate(${ANGLES[move]})`,
    }),
  );

const fate = (table, seat) => {
  const [crash, heading] = [table.crashes[seat], table.paths[seat].at(-1)];
  if (crash) return `Crashed going ${HEADINGS[crash]}`;
  if (table.forfeited[seat]) return "Stopped";
  return heading ? `Heading ${HEADINGS[heading]}` : "At the start";
};

const arena = ({ table }, view) => {
  const { names, previous } = view;
  const [width, height] = [table.rows[0].length, table.rows.length];
  const [left, across, down] = [-0.5 - RIM, width + 2 * RIM, height + 2 * RIM];
  const moved = (seat) => previous?.table.paths[seat].length === table.paths[seat].length - 1;
  const places = names.map((name, seat) => {
    const [x, y] = squaresOf(table, seat).at(-1);
    return `${name} is in column ${x + 1}, row ${y + 1}`;
  });
  return svg(
    "svg",
    {
      class: "arena",
      viewBox: `${left} ${left} ${across} ${down}`,
      "--shape": across / down,
      role: "img",
      "aria-label": `A map of ${width} by ${height} squares. ${places.join("; ")}.`,
    },
    svg("rect", { class: "rim", x: left, y: left, width: across, height: down, rx: RIM }),
    floor(table.rows, width, height),
    names.map((_, seat) => trail(table, seat, moved(seat))),
    names.map((_, seat) => choices(table, seat, view)),
    names.map((_, seat) => head(table, seat, moved(seat))),
    names.map((_, seat) => burst(table, seat, previous)),
  );
};

const rider = ({ table }, { label }, seat) =>
  html(
    "div",
    { class: ["rider", seatClass(seat), isOut(table, seat) && "out"], "data-seat": seat },
    label(seat),
    html("small", {}, fate(table, seat)),
  );

referee.drawing({
  draw(stage, scene, view) {
    const riders = view.names.map((_, seat) => rider(scene, view, seat));
    const panel = html("div", { class: "riders" }, riders);
    stage.append(html("div", { class: "lightcycles" }, arena(scene, view), panel));
  },

  scores: ({ table }) => table.paths.map((path) => path.length),

  describe: ([kind]) => kind === "crash" && "crashes",
});
