const POLL_MS = 300;
const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const GONE = "The practice table is not answering. If it has stopped, start it again and open its new address.";

const $ = (id) => document.getElementById(id);
const box = $("box");
const dismissed = new Set(JSON.parse(sessionStorage.dismissed ?? "[]"));
let drawn = new Map(); // Each message's element, by its JSON.
let revision = "";
let refreshing = Promise.resolve();
let attached = [];
let offered = { suggestions: [] };
let selected = -1;

// Strings among the children become text, never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

async function ask(path, body, query = {}) {
  const address = `${path}?${new URLSearchParams({ viewer: $("viewer").value, ...query })}`;
  const answer = await fetch(address, body && { method: "POST", body: JSON.stringify(body) })
    .then((response) => (response.status === 413 ? { error: "Those files are too big." } : response.json()))
    .catch(() => ({ error: GONE }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

function showError(error) {
  $("error").textContent = error.message;
}

// Messages

// The server has escaped this: it is the only markup that the page takes from it.
const text = (html, kind = "") => make("div", { className: `text ${kind}`, innerHTML: html });
const faint = (...children) => make("div", { className: "faint" }, ...children);

function drawFile({ url, name, alt, is_picture }) {
  return is_picture
    ? make("a", { href: url, target: "_blank" }, make("img", { src: url, alt }))
    : make("a", { href: url, download: name, className: "download" }, name);
}

function drawEmbed(embed) {
  const fields = embed.fields.map((field) => {
    const element = make("div", {}, text(field.name_html, "name"), text(field.value_html));
    if (field.inline) element.style.flexBasis = "140px";
    return element;
  });
  const element = make("div", { className: "embed" },
    embed.author,
    text(embed.title_html, "title"),
    text(embed.description_html),
    fields.length && make("div", { className: "fields" }, fields),
    embed.picture && drawFile(embed.picture),
    embed.footer && faint(embed.footer));
  element.style.borderColor = embed.colour;
  return element;
}

function drawControl(message, { custom_id, disabled, options, placeholder, style, emoji, label }) {
  const press = (chosen) =>
    act(async () => openForm((await ask("press", { message, control: custom_id, chosen })).form));
  if (!options) {
    const words = [emoji?.name, label].filter(Boolean).join(" ");
    return make("button", { className: `style-${style}`, disabled, onclick: () => press() }, words);
  }
  const onchange = ({ target }) => press(target.value).then(() => (target.value = ""));
  return make("select", { disabled, ariaLabel: placeholder, onchange },
    make("option", { value: "", hidden: true }, placeholder ?? "Make a selection"),
    options.map((option) => new Option(option.label, option.value)));
}

function drawMessage(message) {
  const sent = make("time", { className: "faint" });
  Object.assign(sent.dataset, { at: message.sent_at, style: "t" });
  const dismiss = () => {
    sessionStorage.dismissed = JSON.stringify([...dismissed.add(message.id)]);
    element.remove();
  };
  const kinds = ["bot", "private", "ping"].filter((kind) => message[`is_${kind}`]);
  const element = make("article", { className: ["message", ...kinds].join(" ") },
    message.caption && faint(message.caption),
    make("div", { className: "byline" },
      make("span", { className: "avatar", ariaHidden: "true" }, message.author.match(/(?<!\S)\S/gu)),
      make("span", { className: "name" }, message.author),
      message.is_bot && make("span", { className: "badge" }, "APP"),
      sent,
      message.is_edited && faint("(edited)")),
    text(message.content_html),
    message.embeds.map(drawEmbed),
    message.files.map(drawFile),
    message.rows.map((row) =>
      make("div", { className: "row" }, row.components.map((control) => drawControl(message.id, control)))),
    message.is_private && faint("Only you can see this · ",
      make("button", { className: "dismiss", onclick: dismiss }, "Dismiss message")));
  element.dataset.id = message.id;
  return element;
}

async function drawMessages(messages) {
  const next = new Map();
  for (const message of messages.filter(({ id }) => !dismissed.has(id))) {
    const key = JSON.stringify(message);
    next.set(key, drawn.get(key) ?? drawMessage(message));
  }
  // Pictures load first, so that an edit does not make the channel jump.
  const pictures = [...next.values()].flatMap((element) => [...element.querySelectorAll("img")]);
  await Promise.allSettled(pictures.filter((picture) => !picture.complete).map((picture) => picture.decode()));
  for (const [key, element] of drawn) if (!next.has(key)) element.remove();
  const list = $("messages");
  [...next.values()].forEach((element, place) => {
    if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
  });
  drawn = next;
}

// The table's clock starts on a date of its own, so times are shown by their distance from its now.
function drawTimes(now) {
  for (const element of document.querySelectorAll("time")) {
    const ahead = element.dataset.at - now;
    let words;
    if (element.dataset.style === "R") {
      const unit = Object.keys(UNITS).find((name) => Math.abs(ahead) >= UNITS[name]) ?? "second";
      words = new Intl.RelativeTimeFormat("en").format(Math.round(ahead / UNITS[unit]), unit);
    } else {
      words = element.textContent
        || new Date(Date.now() + ahead * 1000).toLocaleString([], TIME_STYLES[element.dataset.style]);
    }
    if (element.textContent !== words) element.textContent = words;
  }
}

// One at a time, so that an old answer never replaces a newer one.
function refresh({ afresh } = {}) {
  refreshing = refreshing.then(async () => {
    const answer = await ask("messages", undefined, { revision: afresh ? "" : revision });
    if (answer.messages) await drawMessages(answer.messages);
    revision = answer.revision;
    drawTimes(answer.now);
    if ($("error").textContent === GONE) $("error").textContent = "";
  }).catch(showError);
  return refreshing;
}

// Do one thing as the viewer, and scroll to the message that it brings, if any.
async function act(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  $("error").textContent = "";
  const newest = () => $("messages").lastElementChild?.dataset.id;
  const before = newest();
  await work().catch(showError);
  await refresh();
  if (newest() !== before) $("scroller").scrollTop = 0;
  document.body.ariaBusy = "false";
}

// Forms

function openForm(form) {
  if (!form) return;
  const dialog = $("dialog");
  const problem = make("p", { role: "alert" });
  const fields = form.components.map(({ label, component: input }) =>
    make("label", {}, label, make(input.style === 2 ? "textarea" : "input", {
      name: input.custom_id,
      value: input.value ?? "",
      placeholder: input.placeholder ?? "",
      required: input.required ?? true,
      maxLength: input.max_length ?? 4000,
      rows: 8,
    })));
  const onsubmit = (event) => {
    event.preventDefault();
    const answers = Object.fromEntries(new FormData(event.target));
    act(() => ask("submit", { form: form.custom_id, answers })
      .then(() => dialog.close(), (error) => (problem.textContent = error.message)));
  };
  dialog.replaceChildren(make("form", { onsubmit }, make("h2", {}, form.title), fields, problem,
    make("div", { className: "row" },
      make("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      make("button", { className: "style-1" }, "Submit"))));
  dialog.showModal();
}

// The message box

const beforeCaret = () => box.value.slice(0, box.selectionStart);

async function suggest() {
  const typed = beforeCaret();
  const answer = await ask("suggest", { text: typed }).catch(() => ({ suggestions: [] }));
  if (typed === beforeCaret() && document.body.ariaBusy !== "true") offer({ ...answer, typed });
}

function offer(answer = { suggestions: [] }) {
  offered = answer;
  $("suggestions").replaceChildren(...offered.suggestions.map((one) =>
    make("div", { role: "option", onclick: () => choose(one) }, make("div", {}, one.label), faint(one.detail))));
  // Enter finishes half a command's name, and otherwise sends.
  const first = offered.suggestions[0];
  select(first?.label.startsWith("/") && first.text.trim() !== offered.typed.trim() ? 0 : -1);
}

function select(place) {
  selected = place;
  [...$("suggestions").children].forEach((element, index) => (element.ariaSelected = index === place));
  $("suggestions").children[Math.max(place, 0)]?.scrollIntoView({ block: "nearest" });
}

function choose({ text }) {
  box.setRangeText(text, 0, box.selectionStart, "end");
  box.focus();
  offer();
  suggest();
}

function attach(files) {
  attached = files;
  $("attached").replaceChildren(...files.map((file) =>
    make("button", { title: "Remove", onclick: () => attach(files.filter((other) => other !== file)) },
      `${file.name} ✕`)));
}

function encode(file) {
  return new Promise((resolve, reject) => {
    Object.assign(new FileReader(), {
      onload: ({ target }) => resolve([file.name, target.result.split(",").at(-1)]),
      onerror: ({ target }) => reject(target.error),
    }).readAsDataURL(file);
  });
}

// Commands go one by one. Whatever is not sent goes back in the box, ahead of anything typed since.
async function send() {
  let rest = box.value.trim();
  if (!rest && !attached.length) return;
  box.value = "";
  offer();
  try {
    const files = await Promise.all(attached.map(encode));
    let form;
    do ({ form, rest } = await ask("send", { text: rest, files }));
    while (rest && !form);
    if (!rest) attach([]);
    openForm(form);
  } finally {
    if (rest) box.value = `${rest}\n${box.value}`.trim();
  }
}

box.onkeydown = (event) => {
  const choices = offered.typed === beforeCaret() ? offered.suggestions : [];
  const { key, shiftKey, isComposing } = event;
  if (isComposing || shiftKey) return;
  if (key === "Escape") offer();
  else if (key === "ArrowDown" && choices.length) select((selected + 1) % choices.length);
  else if (key === "ArrowUp" && choices.length) select((selected > 0 ? selected : choices.length) - 1);
  else if (key === "Tab" && choices.length) choose(choices[Math.max(selected, 0)]);
  else if (key === "Enter" && choices[selected]) choose(choices[selected]);
  else if (key === "Enter") act(send);
  else return;
  event.preventDefault();
};
box.oninput = box.onclick = suggest;
$("scroller").onpointerdown = () => offer();
$("slash").onclick = () => choose({ text: beforeCaret().trim() ? `${beforeCaret()}\n/` : "/" });
$("attach").onclick = () => $("files").click();
$("files").onchange = ({ target }) => {
  attach([...attached, ...target.files]);
  target.value = "";
  box.focus();
};
$("composer").onsubmit = (event) => {
  event.preventDefault();
  act(send);
};

// The viewer is kept in the address, so that it outlasts a reload and each tab has its own.

async function changeViewer() {
  document.body.ariaBusy = "true";
  history.replaceState(null, "", `?${new URLSearchParams({ as: $("viewer").selectedOptions[0].text })}`);
  offer();
  await refresh({ afresh: true });
  $("scroller").scrollTop = 0;
  document.body.ariaBusy = "false";
}

const table = await ask("table");
const wanted = new URLSearchParams(location.search).get("as");
$("channel").textContent = `# ${table.channel}`;
$("viewer").append(...table.members.map(({ id, name }) => new Option(name, id, false, name === wanted)));
$("viewer").onchange = changeViewer;
await changeViewer();
(function poll() {
  setTimeout(() => refresh().then(poll), POLL_MS);
})();
