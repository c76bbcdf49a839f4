// Draws Dominoes from the scene that display.py makes. Lengths are in halves of a tile.
const { html, svg } = referee;

// Where each number's pips lie on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 1, 2, 6, 7, 8]];
const ROW_PITCH = 3;

const pips = (count, centre) =>
  PIPS[count].map((place) =>
    svg("circle", {
      cx: centre + 0.25 * ((place % 3) - 1),
      cy: 0.25 * (Math.floor(place / 3) - 1),
      r: 0.088,
    }),
  );

// A tile about the origin, with its first number on the left. Without a name it lies face down.
const tile = (name) =>
  svg(
    "g",
    { class: ["tile", !name && "face-down"], "data-tile": name },
    svg("rect", { x: -0.975, y: -0.475, width: 1.95, height: 0.95, rx: 0.13 }),
    name
      ? [svg("path", { d: "M0-.36v.72" }), pips(name[0], -0.5), pips(name[2], 0.5)]
      : svg("path", { d: "M-.4 0 0-.22 .4 0 0 .22z" }),
  );

// Says at which ends a tile in a hand may be laid.
const endsBadge = (ends) =>
  svg(
    "g",
    { class: "badge" },
    svg("rect", { x: -0.4, y: -0.155, width: 0.8, height: 0.31, rx: 0.155 }),
    svg("text", { transform: "scale(.024)" }, ends),
  );

const looseTile = (name, { upright, fresh, ends, isBetter }) =>
  svg(
    "svg",
    {
      class: ["loose", fresh && "fresh", ends && "legal", isBetter && "better"],
      viewBox: upright ? "-.5 -1 1 2" : "-1 -.5 2 1",
      role: "img",
      "aria-label": ends ? `${name}, which fits at ${ends}` : (name ?? "a hidden tile"),
    },
    svg("g", { transform: upright && "rotate(90)" }, tile(name)),
    ends ? endsBadge(ends) : null,
  );

const isDouble = (name) => name[0] === name[2];

// Lays tiles outwards from the opening: to the right, then down and back at each edge.
// Returns each tile's centre and the way it points, and where the next tile would go.
const arm = (names, opening, reach) => {
  let [x, y, heading] = [isDouble(opening) ? 0.5 : 1, 0, 1];
  let straight = isDouble(opening) ? 0 : 1; // tiles since the last double or corner
  let turning = false;
  const places = names.map((name) => {
    const double = isDouble(name);
    if (turning) {
      // Under the corner tile: a double lies across it, and any other tile starts the next row.
      const centre = double ? x : x + heading / 2;
      [x, turning, straight] = [centre + heading, false, 0];
      return { x: centre, y, angle: heading > 0 ? 0 : 180 };
    }
    if (!double && straight > 0 && heading * x + 2 > reach) {
      [x, y, heading, turning] = [x - heading / 2, y + ROW_PITCH, -heading, true];
      return { x, y: y - ROW_PITCH / 2, angle: 90 };
    }
    const length = double ? 1 : 2;
    x += heading * length;
    straight = double ? 0 : straight + 1;
    return { x: x - (heading * length) / 2, y, angle: double ? 90 : heading > 0 ? 0 : 180 };
  });
  return { places, end: { x: turning ? x : x + heading * 0.6, y: turning ? y + 0.1 : y } };
};

// The left arm is the right arm turned half round, so the two never meet and no tile ever moves.
const layout = ({ line, opening }, reach) => {
  const right = arm(line.slice(opening + 1), line[opening], reach);
  const left = arm(line.slice(0, opening).reverse(), line[opening], reach);
  const turned = (place) => ({ ...place, x: -place.x, y: -place.y });
  const middle = { x: 0, y: 0, angle: isDouble(line[opening]) ? 90 : 0 };
  return {
    places: [...left.places.map(turned).reverse(), middle, ...right.places],
    ends: { L: turned(left.end), R: right.end },
  };
};

// The scale and shift that fit a layout in the table, without making a short line huge.
const camera = ({ places, ends }, { width, height }) => {
  const spots = [...places, ends.L, ends.R];
  const span = (axis) => {
    const values = spots.map((spot) => spot[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [(low + high) / 2, high - low + 2.8];
  };
  const [[x, across], [y, down]] = [span("x"), span("y")];
  const scale = Math.min(width / across, height / down, Math.max(width, height) / 12);
  return `translate(${width / 2 - scale * x}px, ${height / 2 - scale * y}px) scale(${scale})`;
};

const drawLine = (canvas, { table }, { previous, move, noMove, better }) => {
  const size = canvas.getBoundingClientRect();
  // Rows of this length give the longest line about the table's own shape.
  const reach = Math.max(4, Math.round(Math.sqrt((33 * size.width) / Math.max(size.height, 1))));
  const plan = layout(table, reach);
  const tiles = plan.places.map(({ x, y, angle }, index) =>
    svg(
      "g",
      {
        class: index === table.last && !noMove && ["latest", move && "fresh"],
        transform: `translate(${x} ${y}) rotate(${angle})`,
      },
      tile(table.line[index]),
    ),
  );
  const ends = Object.entries(plan.ends).map(([side, { x, y }]) =>
    svg(
      "text",
      {
        class: ["end", better.some((one) => one?.endsWith(side)) && "better"],
        transform: `translate(${x} ${y}) scale(.03)`,
      },
      side,
    ),
  );
  const line = svg("g", {}, tiles, ends);
  canvas.append(line);
  line.style.transform = camera(plan, size);
  if (previous) {
    const from = camera(layout(previous.table, reach), size);
    line.animate({ transform: [from, line.style.transform] }, { duration: 350, easing: "ease" });
  }
};

const hand = (seat, { table, seats }, { label, previous, legal, better }) => {
  const names = seats[seat]?.hand ?? Array(table.counts[seat]).fill(null);
  const before = previous?.seats[seat]?.hand;
  const tiles = names.map((name) =>
    looseTile(name, {
      upright: true,
      fresh: before && !before.includes(name),
      ends: legal[seat].flatMap((move) => (move.startsWith(name) ? move[3] : [])).join(" "),
      isBetter: better[seat]?.startsWith(name),
    }),
  );
  return html(
    "div",
    { class: "hand", "data-seat": seat },
    label(seat),
    html("div", { class: "tiles" }, tiles.length ? tiles : "No tiles left"),
  );
};

const boneyard = ({ table, hidden }) =>
  html(
    "div",
    { class: "boneyard" },
    html("p", {}, "Boneyard ", html("b", {}, table.boneyard)),
    html(
      "div",
      { class: "tiles" },
      (hidden ?? Array(table.boneyard).fill(null)).map((name) => looseTile(name, {})),
    ),
  );

referee.drawing({
  draw(stage, scene, view) {
    const spoken = `The line: ${scene.table.line.join(", ")}`;
    const canvas = svg("svg", { class: "line", role: "img", "aria-label": spoken });
    // Whoever's view it is sits at the near side of the table.
    const near = view.seat ?? 0;
    stage.append(
      html(
        "div",
        { class: "dominoes" },
        hand(1 - near, scene, view),
        canvas,
        boneyard(scene),
        hand(near, scene, view),
      ),
    );
    drawLine(canvas, scene, view);
  },

  scores: ({ seats }) => seats.map((seat) => seat?.score ?? null),

  describe: ([kind, name]) =>
    ({ open: `opens with ${name}`, draw: `draws ${name ?? "a tile"}`, pass: "passes" })[kind],
});
