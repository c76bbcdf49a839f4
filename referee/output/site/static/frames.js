// Reads the frames that frames.py packed, and takes out of them what a seat did not know.
{
  const turnFrom = ([announced, seat, forfeit, at, resigned, ...own]) => ({
    announced,
    seat,
    forfeit,
    at,
    resigned,
    ...ownPartFrom(own),
  });

  const ownPartFrom = ([move, us, note, detail, stats, mistake, stderr]) => ({
    move,
    ms: us === null ? null : us / 1000,
    note,
    detail,
    stats: new Map(Object.entries(stats ?? {})),
    mistake: mistake && { better: mistake[0], cost: mistake[1], margin: mistake[2] },
    stderr,
  });

  // The lines that asked a seat for a move. Ours end with `legal` and `go`. An outside game has its
  // own lines, so they come with the times, or with none if its runner kept the clock.
  const promptFrom = ([seat, text, times]) => {
    if (times) {
      const [moveMs, bankMs] = times;
      return { seat, lines: text.replace(/\n$/, "").split("\n"), legal: [], moveMs, bankMs };
    }
    const lines = text.trimEnd().split("\n");
    const [legal, go] = lines.slice(-2).map((line) => line.split(" ").slice(1));
    return { seat, lines, legal, moveMs: Number(go[0]), bankMs: Number(go[1]) };
  };

  // A frame is the deal, a single turn or a whole tick.
  const frameFrom = ([turns, events, movers, scores, scene, pictures, prompts], number) => ({
    number,
    turns: turns.map(turnFrom),
    events: events.map(([seat, words, secret, isEcho]) => ({ seat, words, secret, isEcho })),
    movers,
    scores,
    scene: scene && { table: scene[0], seats: scene[1], hidden: scene[2] },
    pictures,
    prompts: prompts.map(promptFrom),
  });

  // Where the page leaves out the legal moves, the drawing lists them.
  const listMoves = ({ prompts, scene }, drawing) => {
    for (const prompt of prompts.filter(({ legal }) => legal.length === 0)) {
      prompt.legal = (scene && drawing.legal?.(scene, prompt.seat)) ?? [];
      prompt.lines.splice(-2, 1, ["legal", ...prompt.legal].join(" "));
    }
  };

  referee.unpack = async (packed, drawing) => {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const [heading, ...rows] = await new Response(stream).json();
    const frames = rows.map(frameFrom);
    if (!heading.program) for (const frame of frames) listMoves(frame, drawing);
    return { ...heading, frames };
  };

  // No seat is told how long another took, or what it wrote. A move is known if it was announced.
  const turnOfAnother = (turn) => ({
    ...turn,
    ...ownPartFrom([turn.announced ? turn.move : null, null, null, null]),
  });

  const knownTo = (seat, frame, publicScores) => ({
    number: frame.number,
    prompts: frame.prompts.filter((prompt) => prompt.seat === seat),
    turns: frame.turns.map((turn) => (turn.seat === seat ? turn : turnOfAnother(turn))),
    events: frame.events.map((event) => (event.seat === seat ? event : { ...event, secret: "" })),
    movers: frame.movers,
    // The score as if the game ended now can depend on any hidden tile.
    scores: frame.scores.map((score) => (publicScores ? score : null)),
    scene: frame.scene && {
      table: frame.scene.table,
      seats: frame.scene.seats.map((own, owner) => (owner === seat ? own : null)),
      hidden: null,
    },
    picture: frame.pictures && (frame.pictures[seat + 1] ?? frame.pictures[0]),
  });

  // Another seat moved, nobody was told, and it moves again. `seat` cannot know that this happened.
  const isSecretRetry = (seat, { turns: [turn, ...more], events, movers }) => {
    if (!turn || turn.forfeit || more.length > 0 || events.length > 0) return false;
    return turn.seat !== seat && `${movers}` === `${turn.seat}`;
  };

  // The game as `seat` knew it, or whole for null. Nothing is drawn from any other frames.
  // A seat is told nothing after it forfeits, so its game then ends there, with no result.
  referee.gameFor = (seat, game, drawing) => {
    const frames = [];
    for (const whole of game.frames) {
      if (seat !== null && isSecretRetry(seat, whole)) continue;
      const forfeit = whole.turns.find((turn) => turn.forfeit && turn.seat === seat);
      if (forfeit) {
        const last = { number: whole.number, turns: [forfeit], events: [], prompts: [] };
        return { ...game, frames: [...frames, { ...frames.at(-1), ...last }], result: null };
      }
      const frame =
        seat === null
          ? { ...whole, picture: whole.pictures?.[0] }
          : knownTo(seat, whole, game.publicScores);
      if (whole === game.frames.at(-1)) frame.scores = game.result.scores;
      else if (frame.scene && drawing.scores) frame.scores = drawing.scores(frame.scene);
      frames.push(frame);
    }
    return { ...game, frames };
  };
}
