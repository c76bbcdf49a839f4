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

  const named = (name) => html("bdi", { class: "name", title: name }, name);

  referee.Story = class {
    // `frames` hold only what the chosen view may show.
    constructor({ names, sides, sideNames, result }, frames, drawing) {
      Object.assign(this, { names, sides, sideNames, result, frames, drawing });
      this.last = frames.length - 1;
    }

    name(seat) {
      return named(this.names[seat]);
    }

    label(seat, turn) {
      const score = this.frames[turn].scores[seat];
      const [kind, status] = this.status(seat, turn);
      return html(
        "div",
        { class: ["player", seatClass(seat), kind], "data-seat": seat },
        mark(seat),
        this.name(seat),
        status && html("span", { class: "status" }, status),
        html("b", { class: "score", title: "Score" }, score === null ? "?" : number(score)),
      );
    }

    status(seat, turn) {
      const { sides } = this;
      const hasForfeited = (frame) => frame.turn?.forfeit && sides[frame.turn.seat] === sides[seat];
      if (this.frames.slice(0, turn + 1).some(hasForfeited)) return ["forfeited", "forfeit"];
      if (turn === this.last) {
        const rank = this.result.ranks[seat];
        if (rank > 1) return ["placed", ordinal(rank)];
        return ["won", this.leaders().length > 1 ? "tied 1st" : "winner"];
      }
      return this.frames[turn].toMove === seat ? ["to-move", "to move"] : [];
    }

    // The sides in first place.
    leaders() {
      return [...new Set(this.sides.filter((_, seat) => this.result.ranks[seat] === 1))];
    }

    // What followed from a turn. Events that only repeat the turn itself are left out.
    events({ turn, events, scene }) {
      let subject = turn?.seat;
      return events.flatMap((event) => {
        if (turn?.forfeit && event.words.startsWith("forfeit ")) return [];
        const words = `${event.words} ${event.secret}`.trim().split(" ");
        const repeatsMove = words.length <= 2 && words.at(-1) === turn?.move;
        const plain = repeatsMove ? null : words.join(" ");
        const text = scene && this.drawing.describe ? this.drawing.describe(words) : plain;
        if (!text) return [];
        const actor = event.seat !== subject && [mark(event.seat), this.name(event.seat), " "];
        subject = event.seat;
        return html("span", { class: "event" }, actor, text);
      });
    }

    decision({ move, forfeit, at }) {
      if (forfeit)
        return html("b", { class: "fault" }, `forfeits${at ? " at the start" : ""}: ${forfeit}`);
      return move === null ? html("i", {}, "moves unseen") : html("b", { class: "move" }, move);
    }

    remarks({ note, detail }) {
      return [
        detail && html("p", { class: "detail" }, html("bdi", {}, detail)),
        note && html("p", { class: "note" }, html("q", {}, html("bdi", {}, note))),
      ];
    }

    outcome() {
      const leaders = this.leaders();
      const everyone = leaders.length === this.sideNames.length;
      const names = leaders.map((side, at) => [at > 0 && " and ", named(this.sideNames[side])]);
      const verdict = everyone ? "A draw" : [names, leaders.length > 1 ? " share first" : " wins"];
      return html(
        "p",
        { class: "outcome" },
        html("b", {}, verdict),
        html("span", {}, `Ending: ${this.result.reason}`),
      );
    }

    caption(at) {
      const frame = this.frames[at];
      const { turn } = frame;
      const headline = turn
        ? [
            mark(turn.seat),
            this.name(turn.seat),
            turn.move !== null && "plays",
            this.decision(turn),
          ]
        : html("b", {}, "The deal");
      const told = html(
        "div",
        { class: "told" },
        html(
          "p",
          { class: "headline" },
          headline,
          turn && html("span", { class: "time" }, duration(turn.ms)),
        ),
        html("div", { class: "aftermath" }, this.events(frame), turn && this.remarks(turn)),
      );
      return at === this.last ? [told, this.outcome()] : [told];
    }

    row(at) {
      const frame = this.frames[at];
      const { turn } = frame;
      const headline = turn
        ? [mark(turn.seat), this.name(turn.seat), this.decision(turn)]
        : html("span", { class: "name" }, "The deal");
      const link = html(
        "a",
        { href: `#turn=${at}`, "data-turn": at, tabindex: -1 },
        html("span", { class: "number" }, at),
        html(
          "span",
          { class: "headline" },
          headline,
          html("span", { class: "time" }, turn && duration(turn.ms)),
        ),
        html("div", { class: "aftermath" }, this.events(frame), turn && this.remarks(turn)),
      );
      return html("li", {}, link);
    }
  };
}
