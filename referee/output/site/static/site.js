// What the site's pages do beyond being read: follow a live run, keep long names apart, and trace
// a bot through a bracket.
{
  const POLL_MS = 2000;
  const SILENCE_MS = 30_000;
  const SCROLLED = `referee-scrolled ${location.pathname}`;
  const EXPLAINED = `referee-explained ${location.pathname}`;
  const KEPT_LETTERS = 4;
  const SHORT_NAME = 2 * KEPT_LETTERS;
  const segmenter = new Intl.Segmenter();
  const lettersOf = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
  const scrollers = () => [...document.querySelectorAll(".scroller")];

  // The browser restores the page's own scrolling after a reload, but not a wide figure's.
  const keepScrolling = () => {
    try {
      const kept = JSON.parse(sessionStorage.getItem(SCROLLED)) ?? [];
      for (const [at, scroller] of scrollers().entries()) scroller.scrollLeft = kept[at] ?? 0;
      addEventListener("pagehide", () => {
        sessionStorage.setItem(SCROLLED, JSON.stringify(scrollers().map((s) => s.scrollLeft)));
      });
    } catch {
      // Storage is forbidden, so figures start from their left edge.
    }
  };

  // An explanation that a reader has opened stays open when the page reloads itself.
  const keepExplanations = () => {
    const all = [...document.querySelectorAll(".explain")];
    try {
      const kept = JSON.parse(sessionStorage.getItem(EXPLAINED)) ?? [];
      for (const [at, details] of all.entries()) details.open = kept[at] ?? false;
      addEventListener("pagehide", () => {
        sessionStorage.setItem(EXPLAINED, JSON.stringify(all.map((details) => details.open)));
      });
    } catch {
      // Storage is forbidden, so they start closed.
    }
  };

  // A page opened from disk may load a script but not fetch a file, so updates come as scripts.
  const load = (address) => {
    const script = document.createElement("script");
    script.src = `${address}?${Date.now()}`;
    script.onload = script.onerror = () => script.remove();
    document.head.append(script);
  };

  // Reloads the page once the site has been written again.
  const followRun = ({ generation, generationFile }) => {
    globalThis.refereeGeneration = (latest) => {
      if (latest > Number(generation)) location.reload();
    };
    setInterval(load, POLL_MS, generationFile);
  };

  // Shows whether the run is live. A heartbeat is the time on the run's machine, or 0 once the run
  // has stopped. That clock may be wrong, so any change in it counts as a sign of life.
  const showRunStatus = (tag, { heartbeatFile }) => {
    let last;
    let heardAt;
    const show = () => {
      const silent = Date.now() - heardAt > SILENCE_MS;
      const since = `No news since ${new Date(heardAt).toLocaleTimeString()}`;
      if (last !== undefined) tag.textContent = last === 0 ? "Stopped" : silent ? since : "Live";
    };
    globalThis.refereeHeartbeat = (time) => {
      if (time !== last) heardAt = last === undefined ? Math.min(time, Date.now()) : Date.now();
      last = time;
      show();
    };
    load(heartbeatFile);
    setInterval(() => {
      show();
      load(heartbeatFile);
    }, POLL_MS);
  };

  // Splits each name in two, just before the part that tells it from the most similar other name.
  const splitNames = (names) => {
    const sorted = [...new Set(names)].sort().map((name) => [name, lettersOf(name)]);
    const shared = (own, other = []) => {
      const at = own.findIndex((letter, index) => letter !== other[index]);
      return at < 0 ? own.length : at;
    };
    return new Map(
      sorted.map(([name, letters], at) => {
        const alike = Math.max(...[-1, 1].map((step) => shared(letters, sorted[at + step]?.[1])));
        const end = letters.length - KEPT_LETTERS;
        const latest = alike > KEPT_LETTERS ? Math.min(alike - 1, end) : end;
        const space = letters.lastIndexOf(" ", latest + 1);
        const from = Math.max(KEPT_LETTERS, space > latest - KEPT_LETTERS ? space : latest);
        return [name, [letters.slice(0, from).join(""), letters.slice(from).join("")]];
      }),
    );
  };

  // A name that does not fit loses its middle, since versions of a bot differ at the end.
  const keepNamesApart = () => {
    const names = [...document.querySelectorAll(".name")];
    const whole = names.filter((e) => !e.childElementCount && e.textContent.length > SHORT_NAME);
    const cut = whole.filter((e) => e.scrollWidth > e.clientWidth);
    const parts = cut.length && splitNames(names.map((e) => e.textContent));
    for (const element of cut) {
      const spans = parts
        .get(element.textContent)
        .map((textContent) => Object.assign(document.createElement("span"), { textContent }));
      element.replaceChildren(...spans);
      element.classList.add("parted");
    }
  };

  // Highlights every match of the bot under the pointer.
  const traceBots = (bracket) => {
    const seats = [...bracket.querySelectorAll("[data-bot]")];
    bracket.addEventListener("pointerover", ({ target }) => {
      const bot = target.closest("[data-bot]")?.dataset.bot;
      for (const seat of seats) seat.classList.toggle("traced", seat.dataset.bot === bot);
    });
  };

  addEventListener("DOMContentLoaded", () => {
    document.fonts.ready.then(keepNamesApart);
    addEventListener("resize", keepNamesApart);
    for (const bracket of document.querySelectorAll(".bracket")) traceBots(bracket);
    if (document.body.dataset.generation) {
      keepScrolling();
      keepExplanations();
      followRun(document.body.dataset);
      const tag = document.getElementById("run-status");
      if (tag) showRunStatus(tag, document.body.dataset);
    }
  });
}
