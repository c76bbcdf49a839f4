// Draws a game that has no drawing of its own: its text picture, as large as the stage allows.
{
  const { html } = referee;
  const [HIGHLIGHT_ON, HIGHLIGHT_OFF] = ["\x0e", "\x0f"];

  const withHighlights = (picture) => {
    const [start, ...rest] = picture.split(HIGHLIGHT_ON);
    const pieces = rest.map((piece) => {
      const [marked, ...after] = piece.split(HIGHLIGHT_OFF);
      return [html("mark", {}, marked), after];
    });
    return [start, pieces];
  };

  const plain = (picture) => picture.replaceAll(HIGHLIGHT_ON, "").replaceAll(HIGHLIGHT_OFF, "");

  // On a narrow stage, a line longer than this wraps, unless it is part of a drawn box.
  const [LONGEST_UNWRAPPED, WRAPPED] = [60, 46];
  const NARROW_REM = 36;

  const extent = (picture, isNarrow) => {
    let [columns, rows, mostPieces] = [0, 0, 1];
    for (const line of plain(picture).split("\n")) {
      const { length } = [...line];
      const wraps = isNarrow && length > LONGEST_UNWRAPPED && !/[─-▟]/.test(line);
      columns = Math.max(columns, wraps ? WRAPPED : length);
      const pieces = wraps ? Math.ceil(length / WRAPPED) : 1;
      [rows, mostPieces] = [rows + pieces, Math.max(mostPieces, pieces)];
    }
    return [columns, rows, mostPieces];
  };

  // One size serves all the pictures so far, so the text does not jump from turn to turn.
  referee.drawPicture = (stage, picturesSoFar, view) => {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const isNarrow = stage.clientWidth < NARROW_REM * rem;
    const extents = picturesSoFar.map((picture) => extent(picture, isNarrow));
    const largest = (axis) => extents.reduce((most, size) => Math.max(most, size[axis]), 1);
    // Pictures know seats by number, not by name.
    const seats = view.names.map((_, seat) =>
      html("div", {}, html("small", {}, `Seat ${seat}`), view.label(seat)),
    );
    const text = html(
      "pre",
      { class: largest(2) > 1 && "wrapped", "--columns": largest(0), "--rows": largest(1) },
      view.noMove ? plain(picturesSoFar.at(-1)) : withHighlights(picturesSoFar.at(-1)),
    );
    stage.append(
      html(
        "div",
        { class: "picture" },
        html("div", { class: "picture-seats" }, seats),
        html("div", { class: "picture-text" }, text),
      ),
    );
  };
}
