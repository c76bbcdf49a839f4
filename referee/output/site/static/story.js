// The game in words: the seats' labels, the caption of one turn, and the list of moves.
{
  const { html, mark, number, seatClass } = referee;
  const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };
  const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });
  const ordinal = (rank) => rank + ORDINALS[ordinalRules.select(rank)];

  const duration = (ms) => {
    if (ms === null) return "";
    return ms >= 1000
      ? `${(ms / 1000).toFixed(2)} s`
      : `${Number(ms.toPrecision(ms < 1 ? 2 : 3))} ms`;
  };

  const hasLeft = (turn) => turn.forfeit || turn.resigned;

  const nameElement = (name) => html("bdi", { class: "name", title: name }, name);

  referee.Story = class {
    // `frames` hold only what the chosen view may show.
    constructor({ names, sides, sideNames, result }, frames, drawing) {
      Object.assign(this, { names, sides, sideNames, result, frames, drawing });
      this.last = frames.length - 1;
      this.departures = frames.flatMap(({ turns }, at) =>
        turns.filter(hasLeft).map((turn) => [at, turn]),
      );
    }

    name(seat) {
      return nameElement(this.names[seat]);
    }

    label(seat, turn) {
      const score = this.frames[turn].scores[seat];
      const [kind, status] = this.status(seat, turn);
      return html(
        "div",
        { class: ["player", seatClass(seat), kind], "data-seat": seat },
        mark(seat),
        html(
          "span",
          { class: "who" },
          this.name(seat),
          status && html("span", { class: "status" }, status),
        ),
        score !== null && html("b", { class: "score", title: "Score" }, number(score)),
      );
    }

    status(seat, turn) {
      const { sides } = this;
      const left = this.departures.find(
        ([at, taken]) => at <= turn && sides[taken.seat] === sides[seat],
      );
      if (left) return left[1].forfeit ? ["forfeited", "forfeit"] : ["placed", "resigned"];
      if (turn === this.last) {
        const { leaders, ranks } = this.result;
        if (!leaders.includes(sides[seat])) return ["placed", ordinal(ranks[seat])];
        return ["won", leaders.length > 1 ? "tied 1st" : "winner"];
      }
      return this.frames[turn].movers.includes(seat) ? ["to-move", "to move"] : [];
    }

    // What followed from a turn. Events that only repeat the turn itself are left out.
    events({ turns, events, scene }) {
      let subject = turns.length === 1 ? turns[0].seat : null;
      return events.flatMap((event) => {
        if (turns.some(hasLeft) && event.words.startsWith("forfeit ")) return [];
        const words = `${event.words} ${event.secret}`.trim().split(" ");
        const plain = !event.isEcho && words.join(" ");
        const text = scene && this.drawing.describe ? this.drawing.describe(words) : plain;
        if (!text) return [];
        const actor = event.seat !== subject && [mark(event.seat), this.name(event.seat), " "];
        subject = event.seat;
        return html("span", { class: "event" }, actor, text);
      });
    }

    decision({ move, forfeit, at, resigned }) {
      if (resigned) return html("b", {}, "resigns");
      if (forfeit)
        return html("b", { class: "fault" }, `forfeits${at ? " at the start" : ""}: ${forfeit}`);
      return move === null
        ? html("i", {}, "moves unseen")
        : html("b", { class: "move", title: move }, move);
    }

    // A turn's forfeit detail and note. In a tick with several turns, each is signed with its seat.
    remarks({ seat, note, detail }, isSigned) {
      const whose = () => isSigned && [mark(seat), this.name(seat), " "];
      return [
        detail && html("p", { class: "detail" }, whose(), html("bdi", {}, detail)),
        note && html("p", { class: "note" }, whose(), html("q", {}, html("bdi", {}, note))),
      ];
    }

    // Marks for the timeline, which ends at turn `horizon`.
    departureMarks(horizon) {
      const known = this.departures.filter(([at]) => at <= horizon);
      return known.map(([at, { seat, forfeit }]) => {
        const title = `Turn ${at}: ${this.names[seat]} ${forfeit ? "forfeits" : "resigns"}`;
        return html("button", {
          type: "button",
          class: forfeit ? "forfeit" : "resignation",
          title,
          "aria-label": title,
          "data-turn": at,
          "--at": at / horizon,
        });
      });
    }

    outcome() {
      const { leaders, ending } = this.result;
      const everyone = leaders.length === this.sideNames.length;
      const names = leaders.map((side, at) => [
        at > 0 && " and ",
        nameElement(this.sideNames[side]),
      ]);
      let verdict = everyone ? "A draw" : [names, leaders.length > 1 ? " share first" : " wins"];
      if (leaders.length === 0) verdict = "Nobody wins";
      return html("p", { class: "outcome" }, html("b", {}, verdict), html("span", {}, ending));
    }

    headline(tag, turn, verb) {
      return html(
        tag,
        { class: "headline" },
        mark(turn.seat),
        this.name(turn.seat),
        turn.move !== null && !turn.resigned && verb,
        this.decision(turn),
        html("span", { class: "time" }, duration(turn.ms)),
      );
    }

    aftermath(frame) {
      const remarks = frame.turns.map((turn) => this.remarks(turn, frame.turns.length > 1));
      return html("div", { class: "aftermath" }, remarks, this.events(frame));
    }

    caption(at) {
      const frame = this.frames[at];
      const isTick = frame.turns.length > 1;
      const headlines = frame.turns.length
        ? frame.turns.map((turn) => this.headline("p", turn, !isTick && "plays"))
        : html("p", { class: "headline" }, html("b", {}, "The deal"));
      const told = html(
        "div",
        { class: "told" },
        isTick ? html("div", { class: "tick" }, headlines) : headlines,
        this.aftermath(frame),
      );
      return at === this.last ? [told, this.outcome()] : [told];
    }

    row(at) {
      const frame = this.frames[at];
      const headlines = frame.turns.length
        ? frame.turns.map((turn) => this.headline("span", turn))
        : html("span", { class: "headline" }, html("span", { class: "name" }, "The deal"));
      const link = html(
        "a",
        { href: `#turn=${at}`, "data-turn": at, tabindex: -1 },
        html("span", { class: "number" }, at),
        headlines,
        this.aftermath(frame),
      );
      return html("li", {}, link);
    }
  };
}
