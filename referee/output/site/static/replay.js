// Plays the frames: the controls, the keys, and the address that names a turn and a view.
{
  const { html } = referee;
  const MS_PER_TURN = 1100;
  const TURNS_AHEAD = 20;
  const byId = (id) => document.getElementById(id);
  const wholeNumber = (text) => (/^\d+$/.test(text ?? "") ? Number(text) : null);

  let drawing = {};
  referee.drawing = (given) => {
    drawing = given;
  };

  class Replay {
    turn = 0;
    timer = null;
    isDragged = false;

    constructor(game) {
      this.game = game;
      referee.sides = game.sides;
      // A page written for one seat holds no other view.
      this.onlySeat = wholeNumber(document.body.dataset.seat);
      const views = [
        ["", "Show everything"],
        ...game.names.map((name, seat) => [seat, `As seen by ${name}`]),
      ];
      const offered = views.filter(([seat]) => this.onlySeat === null || seat === this.onlySeat);
      byId("view").append(...offered.map(([value, text]) => html("option", { value }, text)));
      byId("view").disabled = offered.length === 1;
      this.followAddress();
    }

    followAddress() {
      const asked = new URLSearchParams(location.hash.slice(1));
      this.pause();
      const culprit = wholeNumber(asked.get("forfeit"));
      const hasForfeit = ({ turns }) => turns.some((turn) => turn.forfeit && turn.seat === culprit);
      this.look(
        this.onlySeat ?? wholeNumber(asked.get("seat")),
        (frames) => wholeNumber(asked.get("turn")) ?? Math.max(frames.findIndex(hasForfeit), 0),
      );
    }

    // A view numbers only the turns that it knows of, so the same moment may have another number.
    changeView(seat) {
      const now = this.frames[this.turn].number;
      this.look(seat, (frames) => frames.findLastIndex(({ number }) => number <= now));
      this.recordAddress();
    }

    address(turn) {
      return `#turn=${turn}${this.seat === this.onlySeat ? "" : `&seat=${this.seat}`}`;
    }

    recordAddress() {
      try {
        history.replaceState(null, "", this.address(this.turn));
      } catch {
        // Some browsers ration this call. The next one puts the address right.
      }
    }

    // `chooseTurn` is given the view's frames, and returns the turn to show.
    look(seat, chooseTurn) {
      const focused = document.activeElement;
      this.seat = seat !== null && seat < this.game.names.length ? seat : null;
      const known = referee.gameFor(this.seat, this.game, drawing);
      this.frames = known.frames;
      this.last = this.frames.length - 1;
      this.turn = Math.min(chooseTurn(this.frames), this.last);
      this.story = new referee.Story(known, drawing);
      this.rows = this.frames.map((_, turn) => this.story.row(turn));
      for (const [turn, row] of this.rows.entries()) row.firstChild.href = this.address(turn);
      byId("view").value = this.seat ?? "";
      byId("moves").replaceChildren();
      this.horizon = this.seat === null ? this.last : this.turn;
      this.show(false, focused);
    }

    listStats(frames) {
      const turns = frames.flatMap((frame) => frame.turns);
      const keys = new Set(turns.flatMap(({ stats }) => [...stats.keys()]));
      const chosen = byId("stat").value;
      byId("stats").hidden = keys.size === 0;
      // Replacing the options would close the list while it is open.
      if (`${[...byId("stat").options].map(({ value }) => value)}` === `${[...keys]}`) return;
      byId("stat").replaceChildren(...[...keys].map((key) => html("option", { value: key }, key)));
      if (keys.has(chosen)) byId("stat").value = chosen;
    }

    showStat(frames) {
      this.listStats(frames);
      if (byId("stats").hidden) return;
      const [chart, latest] = referee.statChart(
        frames,
        byId("stat").value,
        this.turn,
        this.horizon,
      );
      byId("stat-chart").replaceChildren(chart);
      byId("stat-values").replaceChildren(...latest);
    }

    go(turn) {
      const before = this.turn;
      this.turn = Math.max(0, Math.min(turn, this.last));
      if (this.turn === this.last) this.pause();
      if (this.turn === before) return;
      this.show(this.turn === before + 1);
      this.recordAddress();
    }

    jump(turn) {
      this.pause();
      this.go(turn);
    }

    play() {
      if (this.turn === this.last) this.go(0);
      this.pause();
      if (this.last === 0) return;
      this.timer = setInterval(() => this.go(this.turn + 1), MS_PER_TURN / byId("speed").value);
      this.showPlaying();
    }

    pause() {
      clearInterval(this.timer);
      this.timer = null;
      this.showPlaying();
    }

    toggle() {
      if (this.timer) this.pause();
      else this.play();
    }

    showPlaying() {
      byId("play").className = `icon ${this.timer ? "pause" : "play"}`;
      byId("play").ariaLabel = this.timer ? "Pause" : "Play";
      byId("caption").ariaLive = this.timer ? "off" : "polite";
    }

    show(stepped, focused = document.activeElement) {
      const { turn, last } = this;
      // A seat did not know what was to come, and later moves give away the others' tiles.
      const known = this.seat === null ? last + 1 : turn + 1;
      const frames = this.frames.slice(0, known);
      const scores = frames.map((frame) => frame.scores);
      // Nor did it know how long the game would be, so its charts end at the furthest turn seen.
      this.horizon = Math.max(this.horizon, turn);
      byId("caption").replaceChildren(...this.story.caption(turn));
      byId("chart").replaceChildren(referee.chart(scores, turn, this.horizon));
      this.showStat(frames);
      this.showTimeline();
      for (const id of ["first", "back"]) byId(id).ariaDisabled = turn === 0;
      for (const id of ["forward", "last"]) byId(id).ariaDisabled = turn === last;
      this.showMoves(known);
      this.showPrompts();
      this.draw(stepped);
      this.keepFocus(focused);
    }

    // If the element that had the focus was replaced or hidden, its successor gets it, or the slider.
    keepFocus(focused) {
      if (focused === document.body) return;
      const successor = focused.matches("a[data-turn]")
        ? this.rows[this.turn].firstChild
        : focused.isConnected
          ? focused
          : byId(focused.id);
      (successor?.getClientRects().length ? successor : byId("scrub")).focus({
        preventScroll: true,
      });
    }

    coming() {
      return this.frames[this.turn + 1]?.turns ?? [];
    }

    showPrompts() {
      const { prompts } = this.frames[this.turn];
      const shown = referee.showPrompts(prompts, this.coming(), this.story, this.game);
      byId("prompts").replaceChildren(...shown);
      byId("asked").hidden = !this.game.frames.some((frame) => frame.prompts.length);
    }

    // Until a seat's view has reached its end, the slider runs some way past the furthest turn seen.
    showTimeline() {
      const { turn, horizon } = this;
      const reach = horizon === this.last ? horizon : horizon + TURNS_AHEAD;
      // Its length must not change under the pointer that is dragging it.
      const length = this.isDragged ? Number(byId("scrub").max) : reach;
      byId("counter").textContent = this.seat === null ? `${turn} / ${horizon}` : turn;
      byId("scrub").max = length;
      byId("scrub").value = turn;
      byId("scrub").style.setProperty("--done", `${(100 * turn) / Math.max(length, 1)}%`);
      byId("marks").replaceChildren(...this.story.marks(horizon, length));
    }

    showMoves(known) {
      const list = byId("moves");
      while (list.children.length > known) list.lastChild.remove();
      list.append(...this.rows.slice(list.children.length, known));
      for (const [turn, { firstChild: link }] of this.rows.entries()) {
        link.ariaCurrent = turn === this.turn ? "step" : null;
        link.tabIndex = turn === this.turn ? 0 : -1;
      }
      this.scrollMoves();
    }

    // Not scrollIntoView, which on a phone would scroll the position off the screen.
    scrollMoves() {
      const [list, row] = [byId("moves"), this.rows[this.turn]];
      const margin = Math.min(row.offsetHeight, list.clientHeight / 4);
      const lowest = row.offsetTop + row.offsetHeight + margin - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop - margin);
    }

    draw(stepped) {
      const stage = byId("stage");
      const { turn, frames } = this;
      const animated = stepped && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      const { turns, movers, prompts } = frames[turn];
      const bySeat = (items, part) =>
        this.game.names.map((_, seat) => part(items.find((one) => one.seat === seat)));
      const single = turns.length === 1 ? turns[0] : null;
      const moveOf = (taken) => (taken && !taken.resigned ? taken.move : null);
      const view = {
        turn,
        seat: this.seat,
        names: this.game.names,
        sides: this.game.sides,
        mover: single?.seat ?? null,
        move: moveOf(single),
        moves: bySeat(turns, moveOf),
        legal: bySeat(prompts, (prompt) => prompt?.legal ?? []),
        better: bySeat(this.coming(), (taken) => taken?.mistake?.better ?? null),
        noMove: turns.length > 0 && turns.every((one) => one.forfeit || one.resigned),
        toMove: movers[0] ?? null,
        movers,
        previous: animated ? frames[turn - 1].scene : null,
        label: (seat) => this.story.label(seat, turn),
      };
      stage.replaceChildren();
      stage.dataset.turn = turn;
      stage.classList.toggle("stepped", animated);
      try {
        if (frames[turn].scene) {
          drawing.draw(stage, frames[turn].scene, view);
        } else if (this.game.program && !frames.some((frame) => frame.picture)) {
          referee.drawConversation(stage, frames.slice(0, turn + 1), view);
        } else {
          const pictures = frames.slice(0, turn + 1).flatMap((frame) => frame.picture ?? []);
          referee.drawPicture(stage, pictures, view);
        }
      } catch (error) {
        stage.replaceChildren(html("p", { class: "trouble" }, `The drawing failed: ${error}`));
        reportError(error);
      }
    }
  }

  const connectControls = (replay) => {
    const on = (id, kind, listener) => byId(id).addEventListener(kind, listener);
    on("first", "click", () => replay.jump(0));
    on("back", "click", () => replay.jump(replay.turn - 1));
    on("play", "click", () => replay.toggle());
    on("forward", "click", () => replay.jump(replay.turn + 1));
    on("last", "click", () => replay.jump(replay.last));
    on("scrub", "input", ({ target }) => replay.jump(Number(target.value)));
    on("speed", "change", () => replay.timer && replay.play());
    on("scrub", "pointerdown", () => {
      replay.isDragged = true;
    });
    for (const kind of ["pointerup", "pointercancel"])
      addEventListener(kind, () => {
        if (!replay.isDragged) return;
        replay.isDragged = false;
        replay.showTimeline();
      });
    on("view", "change", ({ target }) => replay.changeView(wholeNumber(target.value)));
    on("moves", "click", (event) => {
      const link = event.target.closest("a");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      replay.jump(Number(link.dataset.turn));
    });
    on("marks", "click", ({ target }) => replay.jump(Number(target.dataset.turn)));
    on("stat", "change", () => replay.show(false));
    for (const id of ["chart", "stat-chart"])
      on(id, "click", ({ clientX, target }) => {
        const box = target.closest(".turn-chart > svg")?.getBoundingClientRect();
        if (box) replay.jump(referee.chartTurn((clientX - box.left) / box.width, replay.horizon));
      });
    addEventListener("hashchange", () => replay.followAddress());
    addEventListener("resize", () => replay.draw(false));
    new ResizeObserver(() => replay.scrollMoves()).observe(byId("moves"));
  };

  const connectKeys = (replay) => {
    const choose = (select, index) => {
      select.selectedIndex = Math.max(0, Math.min(index, select.length - 1));
      select.dispatchEvent(new Event("change"));
    };
    const [view, speed] = [byId("view"), byId("speed")];
    const anywhere = {
      ArrowLeft: () => replay.jump(replay.turn - 1),
      ArrowRight: () => replay.jump(replay.turn + 1),
      Home: () => replay.jump(0),
      End: () => replay.jump(replay.last),
      v: () => choose(view, (view.selectedIndex + 1) % view.length),
      "+": () => choose(speed, speed.selectedIndex + 1),
      "-": () => choose(speed, speed.selectedIndex - 1),
    };
    // Space works a control that was reached by the keyboard, but not one that was just clicked.
    const CONTROLS = "button, select, summary";
    let clicked = null;
    addEventListener("pointerdown", ({ target }) => {
      clicked = target.closest(CONTROLS);
    });
    const playOrPause = () => {
      if (clicked) byId("scrub").focus({ preventScroll: true });
      clicked = null;
      replay.toggle();
    };
    const actionFor = ({ key, target }) => {
      if (key === " ") return (target === clicked || !target.closest(CONTROLS)) && playOrPause;
      if (key === "ArrowUp" && target.closest("#moves")) return anywhere.ArrowLeft;
      if (key === "ArrowDown" && target.closest("#moves")) return anywhere.ArrowRight;
      return anywhere[{ V: "v", "=": "+" }[key] ?? key];
    };
    addEventListener("keydown", (event) => {
      if (event.key === "Tab") clicked = null;
      const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    });
  };

  addEventListener("DOMContentLoaded", async () => {
    const replay = new Replay(await referee.unpack(byId("frames").textContent, drawing));
    connectControls(replay);
    connectKeys(replay);
    document.body.removeAttribute("aria-busy");
  });
}
