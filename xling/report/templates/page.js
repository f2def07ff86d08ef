// The buttons of tables and figures, and the search through a table's rows.
(() => {
  const ROWS_AT_ONCE = 500, PNG_SCALE = 300 / 96;
  const folded = (text) => text.toLowerCase().replaceAll("ё", "е");

  function written(value, { digits, signed }) {
    if (value == null) return "–";
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value !== "number") return String(value);
    const text = (+value.toFixed(digits)).toFixed(digits);
    return signed && text[0] !== "-" ? `+${text}` : text;
  }

  for (const block of document.querySelectorAll("details.table")) {
    const find = (selector) => block.querySelector(selector);
    let stored, limit = find("tbody").rows.length;
    const data = () => (stored ??= JSON.parse(find("script").textContent));
    const rows = () => [data().columns.map((column) => column.label), ...data().rows];

    function show() {
      const query = folded(find("input")?.value.trim() ?? "");
      const found = data().rows.filter((row) => !query || row.some((cell) => typeof cell === "string" && folded(cell).includes(query)));
      const body = document.createElement("tbody");
      for (const row of found.slice(0, limit)) {
        const line = body.insertRow();
        data().columns.forEach((column, place) => {
          const text = written(row[place], column);
          Object.assign(line.insertCell(), { textContent: text, className: column.numeric ? "number" : text.length > 28 ? "prose" : "" });
        });
      }
      find("tbody").replaceWith(body);
      find(".count").textContent = `${body.rows.length.toLocaleString("en")} of ${found.length.toLocaleString("en")} ${query ? "matching rows" : "rows"}.`;
      find("[data-more]").hidden = found.length <= limit;
    }

    find("input")?.addEventListener("input", show);
    find("[data-more]")?.addEventListener("click", () => { limit += ROWS_AT_ONCE; show(); });
    for (const button of block.querySelectorAll("[data-save]")) {
      const kind = button.dataset.save;
      button.addEventListener("click", () => downloads.offer(`${block.dataset.name}.${kind}`, downloads[kind](rows())));
    }
  }

  for (const button of document.querySelectorAll("figure [data-save]")) {
    const figure = button.closest("figure"), image = figure.querySelector("img");
    const offer = (content) => downloads.offer(`${figure.dataset.name}.${button.dataset.save}`, content);
    button.addEventListener("click", () => {
      if (button.dataset.save === "svg") return offer(Uint8Array.from(atob(image.src.split(",")[1]), (c) => c.charCodeAt(0)));
      const [width, height] = [image.naturalWidth, image.naturalHeight].map((length) => Math.round(length * PNG_SCALE));
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d").drawImage(image, 0, 0, width, height);
      canvas.toBlob(offer);
    });
  }

  for (const image of document.querySelectorAll("figure img")) image.addEventListener("click", () => image.classList.toggle("shrunk"));

  for (const button of document.querySelectorAll("[data-copy]")) {
    const text = document.getElementById(button.dataset.copy);
    button.addEventListener("click", () => { getSelection().selectAllChildren(text); navigator.clipboard?.writeText(text.textContent).catch(() => {}); });
  }
  document.querySelector("[data-bibtex]").addEventListener("click", () => downloads.offer("references.bib", document.getElementById("bibtex").textContent));

  const hints = new ResizeObserver((changes) => changes.forEach(({ target }) => {
    const box = target.closest(".scroll");
    box.previousElementSibling.hidden = box.scrollWidth <= box.clientWidth + 1;
  }));
  document.querySelectorAll(".hint + .scroll, .hint + .scroll > *").forEach((element) => hints.observe(element));

  let closed = [];
  addEventListener("beforeprint", () => (closed = [...document.querySelectorAll("details.table:not([open])")]).forEach((block) => (block.open = true)));
  addEventListener("afterprint", () => closed.forEach((block) => (block.open = false)));
})();
