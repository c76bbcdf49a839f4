// The charts of each seat's score, and of its own figures, over the game.
{
  const { html, svg, mark, seatClass } = referee;
  const [WIDTH, HEIGHT] = [320, 132];
  const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 10, 9, HEIGHT - 9];

  // Returns round values for the ticks of an axis that holds all of `values`.
  const roundTicks = (values) => {
    const low = values.reduce((a, b) => Math.min(a, b));
    const high = values.reduce((a, b) => Math.max(a, b));
    // No step is so small that two short labels would be the same.
    const finest = Math.max(high / 100, -low / 100, values.every(Number.isInteger) ? 1 : 1e-12);
    const rough = Math.max((high - low) / 5, finest);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const first = Math.floor(low / step);
    const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
    return Array.from({ length: count }, (_, index) => (first + index) * step || 0);
  };

  const short = (value, digits) => {
    const size = Math.abs(value);
    const isExtreme = size >= 1e15 || (size > 0 && size < 0.001);
    const notation = isExtreme ? "scientific" : size >= 10_000 ? "compact" : "standard";
    const options = { notation, maximumSignificantDigits: digits };
    return value.toLocaleString("en", options).replaceAll("-", "−");
  };

  // Draws a line for each seat. `values[turn][seat]` is null where there is no value, and `values`
  // may stop before the `last` turn. `marks` maps each seat that gets a mark to the mark's turn.
  const plot = (values, turn, last, marks, label) => {
    const ticks = roundTicks(values.flat().filter((value) => value !== null));
    const x = (at) => LEFT + ((RIGHT - LEFT) * at) / Math.max(last, 1);
    const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - ticks[0])) / (ticks.at(-1) - ticks[0]);

    const line = (seat, from, to, tense) => {
      const points = values
        .slice(from, to)
        .flatMap((row, at) => (row[seat] === null ? [] : `${x(from + at)},${y(row[seat])}`));
      return svg("polyline", { class: [tense, seatClass(seat)], points: points.join(" ") });
    };
    return svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      ticks.map((tick) => [
        svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
        svg("text", { x: LEFT - 8, y: y(tick) + 3.5 }, short(tick, 4)),
      ]),
      svg("line", { class: "now", x1: x(turn), x2: x(turn), y1: TOP - 5, y2: BOTTOM + 5 }),
      values[turn].map((_, seat) => [
        line(seat, marks.get(seat) ?? turn, last + 1, "future"),
        line(seat, 0, turn + 1, "past"),
      ]),
      [...marks].map(([seat, at]) =>
        mark(seat, { x: x(at) - 5, y: y(values[at][seat]) - 5, width: 10, height: 10 }),
      ),
    );
  };

  referee.chart = (scores, turn, last) => {
    const { sides } = referee;
    if (scores.flat().every((score) => score === null))
      return html("p", {}, "In this view, scores are charted only at the end.");
    const now = scores[turn];
    const repeatsPartner = (seat) =>
      now.slice(0, seat).some((same, other) => same === now[seat] && sides[other] === sides[seat]);
    const marked = [...now.keys()].filter((seat) => now[seat] !== null && !repeatsPartner(seat));
    const spoken = now.map((score) => (score === null ? "hidden" : score)).join(", ");
    const marks = new Map(marked.map((seat) => [seat, turn]));
    return plot(scores, turn, last, marks, `Scores by seat: ${spoken}`);
  };

  // One of the bots' own figures: its chart, and each seat's latest value in words.
  referee.statChart = (frames, key, turn, last) => {
    const sentBy = (frame, seat) => frame.turns.find((made) => made.seat === seat)?.stats.get(key);
    const values = frames.map((frame) =>
      frame.scores.map((_, seat) => sentBy(frame, seat) ?? null),
    );
    if (values.flat().every((value) => value === null)) return [html("p", {}, "None yet."), []];
    const latest = (seat) => values.findLastIndex((row, at) => at <= turn && row[seat] !== null);
    const marks = [...values[turn].keys()]
      .map((seat) => [seat, latest(seat)])
      .filter(([, at]) => at >= 0);
    return [
      plot(values, turn, last, new Map(marks), `${key} over the game`),
      marks.map(([seat, at]) =>
        html("span", { title: values[at][seat] }, mark(seat), short(values[at][seat], 4)),
      ),
    ];
  };

  // The turn under a point that is `share` of the way across the chart.
  referee.chartTurn = (share, last) => Math.round(((share * WIDTH - LEFT) / (RIGHT - LEFT)) * last);
}
