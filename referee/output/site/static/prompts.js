// Shows what each seat that is to move was sent, and how long it had.
{
  const { html, mark, duration } = referee;

  const timeLeft = ({ moveMs, bankMs }) => {
    const parts = [
      moveMs > 0 && `${duration(moveMs)} for this move`,
      bankMs > 0 && `${duration(bankMs)} in the bank`,
    ];
    return parts.filter(Boolean).join(", ") || "no time left";
  };

  // `coming` has the turns that answered the prompts.
  referee.showPrompts = (prompts, coming, story, { hasClock, program }) => {
    const untimed = program === "runner" ? "on the runner’s clock" : "no clock";
    if (prompts.length === 0) return [html("p", { class: "nothing" }, "Nothing at this turn.")];
    const shown = prompts.map((prompt) => {
      const { move, mistake } = coming.find((turn) => turn.seat === prompt.seat) ?? {};
      return html(
        "div",
        { class: "prompt", "data-seat": prompt.seat },
        html(
          "p",
          { class: "headline" },
          mark(prompt.seat),
          story.name(prompt.seat),
          html("span", { class: "time-left" }, hasClock ? timeLeft(prompt) : untimed),
        ),
        mistake && html("p", { class: "mistake" }, `It chose ${move}. `, story.advice(mistake)),
        html(
          "pre",
          {},
          prompt.lines.map((line) => html("span", {}, `${line}\n`)),
        ),
      );
    });
    if (program) return shown;
    // A log does not say which dialect a bot spoke.
    const remark = "A bot that speaks another protocol is sent the same facts in its form.";
    return [...shown, html("small", { class: "nothing" }, remark)];
  };
}
