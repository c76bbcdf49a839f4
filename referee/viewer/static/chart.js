// The chart of each seat's score over the game.
{
  const { html, svg, mark, number, seatClass } = referee;
  const [WIDTH, HEIGHT] = [320, 132];
  const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 10, 9, HEIGHT - 9];

  const roundTicks = (low, high) => {
    const rough = Math.max((high - low) / 5, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const first = Math.floor(low / step);
    const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
    return Array.from({ length: count }, (_, index) => (first + index) * step || 0);
  };

  // `scores` holds each turn's scores, null where unknown, and may stop before the `last` turn.
  referee.chart = (scores, turn, last) => {
    const { sides } = referee;
    const known = scores.flat().filter((score) => score !== null);
    if (!known.length) return html("p", {}, "This seat learns the scores when the game ends.");
    const ticks = roundTicks(
      known.reduce((a, b) => Math.min(a, b)),
      known.reduce((a, b) => Math.max(a, b)),
    );
    const x = (at) => LEFT + ((RIGHT - LEFT) * at) / Math.max(last, 1);
    const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - ticks[0])) / (ticks.at(-1) - ticks[0]);

    const line = (seat, from, to, tense) => {
      const points = scores
        .slice(from, to)
        .flatMap((row, at) => (row[seat] === null ? [] : `${x(from + at)},${y(row[seat])}`));
      return svg("polyline", { class: [tense, seatClass(seat)], points: points.join(" ") });
    };
    const now = scores[turn];
    const repeatsPartner = (score, seat) =>
      now.slice(0, seat).some((same, other) => same === score && sides[other] === sides[seat]);
    const spoken = now.map((score) => (score === null ? "hidden" : score)).join(", ");
    return svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Scores by seat: ${spoken}` },
      ticks.map((tick) => [
        svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
        svg("text", { x: LEFT - 8, y: y(tick) + 3.5 }, number(tick)),
      ]),
      svg("line", { class: "now", x1: x(turn), x2: x(turn), y1: TOP - 5, y2: BOTTOM + 5 }),
      now.map((_, seat) => [line(seat, turn, last + 1, "future"), line(seat, 0, turn + 1, "past")]),
      now.map(
        (score, seat) =>
          score !== null &&
          !repeatsPartner(score, seat) &&
          mark(seat, { x: x(turn) - 5, y: y(score) - 5, width: 10, height: 10 }),
      ),
    );
  };

  // The turn under a point that is `share` of the way across the chart.
  referee.chartTurn = (share, last) => Math.round(((share * WIDTH - LEFT) / (RIGHT - LEFT)) * last);
}
