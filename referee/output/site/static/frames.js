// Reads the frames that frames.py packed, and takes out of them what a seat did not know.
{
  const turnFrom = ([announced, seat, forfeit, at, resigned, move, us, note, detail, stats]) => ({
    announced,
    seat,
    move,
    ms: us === null ? null : us / 1000,
    note,
    forfeit,
    detail,
    at,
    resigned,
    stats: new Map(Object.entries(stats ?? {})),
  });

  // A frame is the deal, a single turn or a whole tick.
  const frameFrom = ([turns, events, movers, scores, scene, pictures]) => ({
    turns: turns.map(turnFrom),
    events: events.map(([seat, words, secret, isEcho]) => ({ seat, words, secret, isEcho })),
    movers,
    scores,
    scene: scene && { table: scene[0], seats: scene[1], hidden: scene[2] },
    pictures,
  });

  referee.unpack = async (packed) => {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const [heading, ...frames] = await new Response(stream).json();
    return { ...heading, frames: frames.map(frameFrom) };
  };

  // No seat is told how long another took, or what it wrote. A move is known if it was announced.
  const turnOfAnother = (turn) => ({
    ...turn,
    move: turn.announced ? turn.move : null,
    ms: null,
    note: null,
    detail: null,
    stats: new Map(),
  });

  const knownTo = (seat, frame, publicScores) => ({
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

  // The frames as `seat` knew them, or whole for null. Nothing is drawn from any others.
  referee.framesFor = (seat, { frames, result, publicScores }, drawing) =>
    frames.map((whole, number) => {
      const frame =
        seat === null
          ? { ...whole, picture: whole.pictures?.[0] }
          : knownTo(seat, whole, publicScores);
      if (number === frames.length - 1) frame.scores = result.scores;
      else if (frame.scene && drawing.scores) frame.scores = drawing.scores(frame.scene);
      return frame;
    });
}
