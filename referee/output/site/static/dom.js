// The `referee` namespace, and the ways to build elements. Strings only ever become text nodes.
// docs/reference/drawing.md describes what a game's drawing may use.
globalThis.referee = {};
{
  const isShown = (value) => value !== null && value !== undefined && value !== false;

  const fill = (element, attributes, children) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (!isShown(value)) continue;
      if (name.startsWith("--")) element.style.setProperty(name, value);
      else
        element.setAttribute(name, Array.isArray(value) ? value.filter(Boolean).join(" ") : value);
    }
    element.append(...children.flat(Infinity).filter(isShown));
    return element;
  };

  referee.html = (tag, attributes = {}, ...children) =>
    fill(document.createElement(tag), attributes, children);

  referee.svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  // Each seat has a shape as well as a colour. These fill a square from -5 to 5.
  const SHAPES = [
    "M-4.6 0a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0",
    "M-4.1-4.1h8.2v8.2h-8.2z",
    "M0-4.8 5 4.2H-5z",
    "M0-5 5 0 0 5-5 0z",
    "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",
    "M0-5 1.6-1.8 5-1.3 2.5 1.2 3.1 4.7 0 3-3.1 4.7-2.5 1.2-5-1.3-1.6-1.8z",
    "M0 4.8 5-4.2H-5z",
    "M-4.8 0a4.8 4.8 0 1 0 9.6 0a4.8 4.8 0 1 0-9.6 0M-2.2 0a2.2 2.2 0 1 1 4.4 0a2.2 2.2 0 1 1-4.4 0",
  ];

  // The side of each seat. Partners share a colour.
  referee.sides = [];
  referee.seatClass = (seat) => `seat-${(referee.sides[seat] ?? seat) % SHAPES.length}`;

  referee.mark = (seat, attributes = {}) =>
    referee.svg(
      "svg",
      {
        class: ["mark", referee.seatClass(seat)],
        viewBox: "-5 -5 10 10",
        "aria-hidden": true,
        ...attributes,
      },
      referee.svg("path", { d: SHAPES[seat % SHAPES.length] }),
    );

  referee.number = (value) => value.toLocaleString("en").replace("-", "−");
}
