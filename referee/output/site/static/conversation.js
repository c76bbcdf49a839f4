// Draws an outside game that has no picture: each seat's latest input, and its answer to that.
{
  const { html } = referee;

  const latestOf = (seat, frames) => {
    const at = frames.findLastIndex(({ turns }) => turns.some((turn) => turn.seat === seat));
    if (at < 0) return {};
    const prompt = frames[at - 1].prompts.find((each) => each.seat === seat);
    return { sent: prompt?.lines.join("\n"), answer: frames[at].turns[0].move };
  };

  const part = (title, text) =>
    typeof text === "string" && [html("small", {}, title), html("pre", { tabindex: 0 }, text)];

  referee.drawConversation = (stage, framesSoFar, view) => {
    const seats = view.names.map((_, seat) => {
      const { sent, answer } = latestOf(seat, framesSoFar);
      return html(
        "div",
        { class: seat === view.mover && "latest", "data-seat": seat },
        view.label(seat),
        part("Was sent", sent),
        part("Answered", answer),
      );
    });
    stage.append(html("div", { class: "conversation" }, seats));
  };
}
