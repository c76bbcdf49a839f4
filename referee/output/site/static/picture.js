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

  const extent = (picture) => {
    const lines = plain(picture).split("\n");
    return [Math.max(...lines.map((line) => [...line].length)), lines.length];
  };

  // One size serves all the pictures so far, so the text does not jump from turn to turn.
  referee.drawPicture = (stage, picturesSoFar, view) => {
    const extents = picturesSoFar.map(extent);
    const largest = (axis) => extents.reduce((most, size) => Math.max(most, size[axis]), 1);
    // Pictures know seats by number, not by name.
    const seats = view.names.map((_, seat) =>
      html("div", {}, html("small", {}, `Seat ${seat}`), view.label(seat)),
    );
    const text = html(
      "pre",
      { "--columns": largest(0), "--rows": largest(1) },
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
