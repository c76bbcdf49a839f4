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

  const costInWords = ({ cost, margin }) =>
    `${cost.toFixed(2)} ± ${Math.max(margin, 0.01).toFixed(2)} of a win`;

  const hasLeft = (turn) => turn.forfeit || turn.resigned;

  const nameElement = (name) => html("bdi", { class: "name", title: name }, name);

  referee.duration = duration;

  referee.Story = class {
    // The game holds only what the chosen view may show.
    constructor({ names, sides, sideNames, result, frames }, drawing) {
      Object.assign(this, { names, sides, sideNames, result, frames, drawing });
      this.last = frames.length - 1;
      const taken = frames.flatMap(({ turns }, at) => turns.map((turn) => [at, turn]));
      this.departures = taken.filter(([, turn]) => hasLeft(turn));
      this.marked = taken.filter(([, turn]) => hasLeft(turn) || turn.mistake);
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
        if (!this.result) return [];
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

    decision({ move, forfeit, at, resigned }, { scene }) {
      if (resigned) return html("b", {}, "resigns");
      if (forfeit)
        return html("b", { class: "fault" }, `forfeits${at ? " at the start" : ""}: ${forfeit}`);
      if (move === null) return html("i", {}, "moves unseen");
      const written = scene && this.drawing.notation?.(move, scene);
      return html("b", { class: "move", title: move }, written || move);
    }

    advice(mistake) {
      return [html("b", {}, mistake.better), ` was better, by ${costInWords(mistake)}`];
    }

    // What else there is to say of a turn. In a tick with several, each is signed with its seat.
    remarks({ seat, note, detail, stderr, mistake }, isSigned) {
      const whose = () => isSigned && [mark(seat), this.name(seat), " "];
      return [
        stderr && html("p", { class: "stderr" }, whose(), `Its stderr is in ${stderr}.`),
        detail && html("p", { class: "detail" }, whose(), html("bdi", {}, detail)),
        mistake && html("p", { class: "mistake" }, whose(), "A mistake: ", this.advice(mistake)),
        note && html("p", { class: "note" }, whose(), html("q", {}, html("bdi", {}, note))),
      ];
    }

    // Marks for the timeline, up to the turn `known`. The timeline ends at the turn `length`.
    marks(known, length) {
      const shown = this.marked.filter(([at]) => at <= known);
      return shown.map(([at, { seat, move, forfeit, mistake }]) => {
        const leaving = forfeit ? ["forfeit", "forfeits"] : ["resignation", "resigns"];
        const [kind, deed] = mistake
          ? [
              "mistake",
              `plays ${move}, and ${mistake.better} was better by ${costInWords(mistake)}`,
            ]
          : leaving;
        const title = `Turn ${at}: ${this.names[seat]} ${deed}`;
        return html("button", {
          type: "button",
          id: `mark-${at}-${seat}`,
          class: [kind, seatClass(seat)],
          title,
          "aria-label": title,
          "data-turn": at,
          "--at": at / length,
        });
      });
    }

    outcome() {
      if (!this.result) {
        const why = "A seat is told nothing after it forfeits.";
        const title = html("b", {}, "This view ends here");
        return html("p", { class: "outcome" }, title, html("span", {}, why));
      }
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

    headline(tag, turn, frame, verb) {
      return html(
        tag,
        { class: "headline" },
        mark(turn.seat),
        this.name(turn.seat),
        turn.move !== null && !turn.resigned && verb,
        this.decision(turn, frame),
        html("span", { class: "time" }, duration(turn.ms)),
      );
    }

    aftermath(frame) {
      const remarks = frame.turns.map((turn) => this.remarks(turn, frame.turns.length > 1));
      return html("div", { class: "aftermath" }, remarks, this.events(frame));
    }

    // How the rules arrived at the result, if the game's drawing explains that.
    reckoning({ scene }) {
      const lines = (this.result && scene && this.drawing.reckoning?.(scene)) || [];
      const line = ([seat, text]) =>
        html(
          "span",
          {},
          seat !== null && [nameElement(this.sideNames[this.sides[seat]]), ": "],
          text,
        );
      return lines.length > 0 && html("p", { class: "reckoning" }, lines.map(line));
    }

    caption(at) {
      const frame = this.frames[at];
      const isTick = frame.turns.length > 1;
      const headlines = frame.turns.length
        ? frame.turns.map((turn) => this.headline("p", turn, frame, !isTick && "plays"))
        : html("p", { class: "headline" }, html("b", {}, "The deal"));
      const told = html(
        "div",
        { class: "told" },
        isTick ? html("div", { class: "tick" }, headlines) : headlines,
        this.aftermath(frame),
        at === this.last && this.reckoning(frame),
      );
      return at === this.last ? [told, this.outcome()] : [told];
    }

    row(at) {
      const frame = this.frames[at];
      const headlines = frame.turns.length
        ? frame.turns.map((turn) => this.headline("span", turn, frame))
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
