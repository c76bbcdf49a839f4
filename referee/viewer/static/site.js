// What the site's pages do beyond being read: follow a live run, and trace a bot through a bracket.
{
  const POLL_MS = 2000;
  const SILENCE_MS = 30_000;
  const SCROLLED = `referee-scrolled ${location.pathname}`;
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

  // A page opened from disk may load a script but not fetch a file, so the news comes as a script.
  const load = (address) => {
    const script = document.createElement("script");
    script.src = `${address}?${Date.now()}`;
    script.onload = script.onerror = () => script.remove();
    document.head.append(script);
  };

  const followRun = ({ edition, news }) => {
    globalThis.refereeEdition = (latest) => {
      if (latest > Number(edition)) location.reload();
    };
    setInterval(load, POLL_MS, news);
  };

  // A pulse is the time on the run's machine, or 0. That clock may be wrong, so any change counts.
  const showPulse = (tag, { pulse }) => {
    let last;
    let heardAt;
    const show = () => {
      const silent = Date.now() - heardAt > SILENCE_MS;
      const since = `No news since ${new Date(heardAt).toLocaleTimeString()}`;
      if (last !== undefined) tag.textContent = last === 0 ? "Stopped" : silent ? since : "Live";
    };
    globalThis.refereePulse = (time) => {
      if (time !== last) heardAt = last === undefined ? Math.min(time, Date.now()) : Date.now();
      last = time;
      show();
    };
    load(pulse);
    setInterval(() => {
      show();
      load(pulse);
    }, POLL_MS);
  };

  const traceBots = (bracket) => {
    const seats = [...bracket.querySelectorAll("[data-bot]")];
    bracket.addEventListener("pointerover", ({ target }) => {
      const bot = target.closest("[data-bot]")?.dataset.bot;
      for (const seat of seats) seat.classList.toggle("traced", seat.dataset.bot === bot);
    });
  };

  addEventListener("DOMContentLoaded", () => {
    for (const bracket of document.querySelectorAll(".bracket")) traceBots(bracket);
    if (document.body.dataset.edition) {
      keepScrolling();
      followRun(document.body.dataset);
      const tag = document.getElementById("pulse");
      if (tag) showPulse(tag, document.body.dataset);
    }
  });
}
