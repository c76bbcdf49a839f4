// What the pages of a season's server do: make a team, hand in a bot, and keep up to date.
{
  const QUICK_POLL_MS = 1000;
  const SLOW_POLL_MS = 5000;
  const byId = (id) => document.getElementById(id);
  const top = () => new URL(document.body.dataset.root || "./", location.href).href;
  const shown = new Map(); // the markup of each live part, as the server last gave it

  const say = (text, isBad = false) => {
    Object.assign(byId("message"), { textContent: text, className: isBad ? "bad" : "" });
  };

  // Resolves to the answer, or says what went wrong and resolves to nothing.
  const post = async (path, body, headers) => {
    try {
      const response = await fetch(`${top()}api/${path}`, { method: "POST", body, headers });
      const answer = await response.json();
      if (response.ok) return answer;
      say(answer.error, true);
    } catch {
      say("That did not reach the server. Try again.", true);
    }
  };

  const showLocalTimes = () => {
    const date = { day: "numeric", month: "short", year: "numeric" };
    const clock = { timeZoneName: "short", hour: "numeric", minute: "2-digit", second: "2-digit" };
    for (const time of document.querySelectorAll("time")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], { ...date, ...clock });
    }
  };

  // Only parts that have changed are replaced, so that the reader keeps their place in the rest.
  const refresh = async () => {
    const response = await fetch("?live").catch(() => null);
    const text = response?.ok && (await response.text().catch(() => null));
    if (!text) return;
    const fresh = new DOMParser().parseFromString(text, "text/html");
    for (const part of fresh.querySelectorAll("[data-live]")) {
      if (shown.get(part.id) === part.outerHTML) continue;
      shown.set(part.id, part.outerHTML);
      byId(part.id).replaceWith(part);
    }
    showLocalTimes();
  };

  let timer;
  const keepFresh = () => {
    const isWaiting = document.querySelector("[data-status=queued]");
    clearTimeout(timer);
    timer = setTimeout(
      async () => {
        if (!document.hidden) await refresh();
        keepFresh();
      },
      isWaiting ? QUICK_POLL_MS : SLOW_POLL_MS,
    );
  };

  const makeTeams = (form) => {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const fields = JSON.stringify(Object.fromEntries(new FormData(form)));
      const team = await post("teams", fields, { "Content-Type": "application/json" });
      if (team) location.assign(top() + team.path.slice(1));
    });
  };

  const handIn = async (input, file) => {
    const token = (location.hash || byId("token").value).split("#").at(-1).trim();
    if (!/^\w+$/.test(token)) return say("Open your whole private link, or give your token.", true);
    if (file.size > Number(input.dataset.largest)) return say(input.dataset.tooLarge, true);
    const form = new FormData();
    form.append("file", file);
    say(`Sending ${file.name}…`);
    if (await post("submissions", form, { Authorization: `Bearer ${token}` })) {
      say(`${file.name} is safely stored. Its verdict will appear below.`);
      await refresh();
      keepFresh();
    }
  };

  const takeFiles = (input) => {
    byId("token-field").hidden = Boolean(location.hash);
    input.addEventListener("change", async () => {
      if (input.files.length) await handIn(input, input.files[0]);
      input.value = ""; // or the same file could not be chosen again, once it is mended
    });
    // The whole page takes a drop, since a browser would otherwise leave it to show the file.
    for (const kind of ["dragover", "dragleave", "drop"]) {
      addEventListener(kind, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        byId("drop").classList.toggle("dragged", kind === "dragover");
        if (kind !== "drop") return;
        const { files, items } = event.dataTransfer;
        if (files.length === 1 && !items[0].webkitGetAsEntry()?.isDirectory)
          handIn(input, files[0]);
        else say("Drop one file. Zip a bot that has several.", true);
      });
    }
  };

  addEventListener("DOMContentLoaded", () => {
    for (const part of document.querySelectorAll("[data-live]")) shown.set(part.id, part.outerHTML);
    for (const span of document.querySelectorAll(".own-address")) span.textContent = top();
    if (byId("join")) makeTeams(byId("join"));
    if (byId("file")) takeFiles(byId("file"));
    showLocalTimes();
    keepFresh();
  });
}
