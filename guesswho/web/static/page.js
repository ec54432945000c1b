// The guest's page. It draws what the host describes, and reports what the player taps or types.
// It knows no rule of the game. The messages are listed in server.py.
// Text from the host only ever reaches the page as text nodes, never as HTML.
"use strict";

const MS_BETWEEN_PINGS = 2000;
const MS_OF_SILENCE = 7000; // After this long without a message, the connection counts as dead.
const MS_BETWEEN_RETRIES = 700;
const MS_BEFORE_WARNING = 1200; // A shorter break in the connection is not worth mentioning.
const MS_TO_IGNORE_SECOND_TAP = 350;
const MS_OF_TYPING_PAUSE = 120;

const $ = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const lines = (tag) => (texts) => texts.map((text) => element(tag, "", text));

function randomToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// What must survive a reload: this device's token, the player's name, and unacknowledged actions.
const memory = { device: randomToken(), name: "", joined: "", outbox: [], words: false };
try {
  Object.assign(memory, JSON.parse(localStorage.getItem("guesswho")));
} catch {
  // A browser that blocks storage can still play until the page is reloaded.
}

function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem("guesswho", JSON.stringify(memory));
  } catch {
    // See above.
  }
}

// The connection

let socket = null;
let wantsConnection = true; // This is false while the page waits for the player to press a button.
let isSeated = false;
let heardAt = 0;
let retryTimer, warningTimer;

function connect() {
  disconnect();
  wantsConnection = true;
  heardAt = Date.now();
  warnSoon();
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => {
    const name = memory.joined === location.pathname ? memory.name : null;
    socket.send(JSON.stringify({ type: "hello", device: memory.device, name }));
  };
  socket.onmessage = (event) => {
    heardAt = Date.now();
    clearWarning();
    receive(JSON.parse(event.data));
  };
  socket.onclose = () => {
    isSeated = false;
    warnSoon();
    retryTimer = setTimeout(connectIfHostIsThere, MS_BETWEEN_RETRIES);
  };
}

// Browsers delay new WebSockets after a few have failed, so a plain request looks for the host.
async function connectIfHostIsThere() {
  const lostSocket = socket;
  heardAt = Date.now();
  const response = await fetch("icon.svg", { cache: "no-store" }).catch(() => null);
  if (socket !== lostSocket || !wantsConnection) return;
  if (response?.ok) {
    connect();
  } else if (response?.status === 404) {
    disconnect();
    clearWarning();
    showNotice("This game has ended", "Scan your friend’s QR code to join a new one.", "Try again");
  } else {
    retryTimer = setTimeout(connectIfHostIsThere, MS_BETWEEN_RETRIES);
  }
}

function warnSoon() {
  warningTimer ??= setTimeout(() => ($("offline").hidden = false), MS_BEFORE_WARNING);
}

function clearWarning() {
  clearTimeout(warningTimer);
  warningTimer = undefined;
  $("offline").hidden = true;
}

function disconnect() {
  clearTimeout(retryTimer);
  wantsConnection = isSeated = false;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}

function send(message) {
  if (isSeated) socket.send(JSON.stringify(message));
}

// An action stays in the outbox until the host acknowledges it. The host ignores a repeat.
function act(message) {
  const action = { ...message, type: "action", id: randomToken(), moment: game.moment };
  remember({ outbox: [...memory.outbox, action] });
  showRemark(isSeated ? "" : "This will be sent as soon as you are connected again.");
  send(action);
}

function receive(message) {
  switch (message.type) {
    case "game": {
      const hasJustArrived = !isSeated;
      isSeated = true;
      if (hasJustArrived) memory.outbox.forEach(send);
      showGame(message);
      if (hasJustArrived) {
        requestPreview();
        reloadMissingPictures();
      }
      break;
    }
    case "done":
      remember({ outbox: memory.outbox.filter((action) => action.id !== message.id) });
      showRemark(message.remark, message.refused);
      break;
    case "preview":
      if (message.text === draftText() && message.moment === game.moment) {
        preview = message;
        showComposer();
      }
      break;
    case "lobby":
      disconnect();
      remember({ joined: "" });
      showLobby(message);
      break;
    case "taken":
      disconnect();
      remember({ joined: "", outbox: [] });
      showNotice(
        "This seat is taken",
        `Someone is already playing ${message.host} on another device. If that was you, ` +
          `close the game there, and ask ${message.host} to press F8 to invite you again.`,
        "Try again",
      );
      break;
    case "replaced":
      disconnect();
      showNotice("The game is open in another tab", "You can play in one at a time.", "Play here");
      break;
  }
}

// Drawing

let game = null; // The host's latest description of the game.
let buttonsChangedAt = 0;

function showView(id) {
  for (const view of ["notice", "lobby", "game"]) $(view).hidden = view !== id;
  if (id !== "game") $("sheet").close();
}

function showNotice(title, text, label) {
  showView("notice");
  $("notice-title").textContent = title;
  $("notice-text").textContent = text;
  $("retry").textContent = label;
  $("retry").hidden = false;
  $("notice-title").focus();
}

function showLobby(lobby) {
  showView("lobby");
  $("invitation").textContent = lobby.invitation;
  $("rules").textContent = lobby.rules;
  $("name-problem").textContent = lobby.problem;
  $("name").value ||= memory.name;
}

function showRemark(text, isProblem = false) {
  $("remark").textContent = text;
  $("remark").classList.toggle("problem", isProblem);
}

// Rebuild an element's children only if their data has changed, so that focus and scrolling stay.
const drawnFrom = new WeakMap();
function fill(parent, data, makeChildren) {
  if (drawnFrom.get(parent) === JSON.stringify(data)) return;
  drawnFrom.set(parent, JSON.stringify(data));
  parent.replaceChildren(...makeChildren(data));
  parent.scrollTop = 0;
}

// The second tap of a double tap must not press whatever has just appeared under the finger.
function unlessTooSoon(handler) {
  return (event) => {
    event.preventDefault();
    const isSecondTap = event.detail > 1 && Date.now() < buttonsChangedAt + MS_TO_IGNORE_SECOND_TAP;
    if (!isSecondTap) handler();
  };
}

function makeButton(label, isMain, onPress) {
  const button = element("button", isMain ? "main" : "", label);
  button.onclick = unlessTooSoon(onPress);
  return button;
}

function actionButton({ label, main, message }) {
  return makeButton(label, main, () => {
    $("sheet").close();
    act(message);
  });
}

// Return a list that holds the card's picture or emoji, or is empty if it has neither.
function pictureOf(card) {
  if (card.picture) {
    const image = element("img", "picture");
    Object.assign(image, { alt: "", loading: "lazy", src: card.picture });
    image.onerror = () => {
      if (image.dataset.missing) return;
      image.dataset.missing = card.picture;
      image.src = "icon.svg";
    };
    return [image];
  }
  return card.emoji ? [element("span", "picture", card.emoji)] : [];
}

// A picture may have failed only because the connection was down.
function reloadMissingPictures() {
  for (const image of document.querySelectorAll("img[data-missing]")) {
    image.src = image.dataset.missing;
    delete image.dataset.missing;
  }
}

function showGame(next) {
  const isNewMoment = next.moment !== game?.moment;
  const wasOver = Boolean(game?.ending);
  game = next;
  showView("game");
  $("game").dataset.phase = game.phase;
  if (isNewMoment) {
    buttonsChangedAt = Date.now();
    $("sheet").close();
    showRemark("");
    setDraft("", false);
  }
  showHeading();
  showEnding();
  fill($("moves"), game.moves, lines("li"));
  fill($("news"), game.news, lines("p"));
  $("history").hidden = !game.moves.length;
  for (const part of ["title", "lead", "detail"]) $(`prompt-${part}`).textContent = game.prompt[part];
  fill($("buttons"), game.buttons, (buttons) => buttons.map(actionButton));
  fill($("more"), game.more, (more) => (more ? [actionButton(more)] : []));
  showComposer();
  if (wasOver !== Boolean(game.ending)) $("table").scrollTop = 0;
  announce(isNewMoment);
}

// Tell a screen reader what has happened, and rescue the focus if its button has gone.
function announce(isNewMoment) {
  const { title, lead, detail } = game.prompt;
  const result = game.ending ? [game.ending.headline, game.ending.account] : [];
  const words = [...game.news, ...result, title && `${title}.`, lead, detail].join(" ");
  if ($("announcer").textContent !== words) $("announcer").textContent = words;
  document.title = title ? `${title} · Guess Who` : "Guess Who";
  if (isNewMoment && !document.activeElement?.offsetParent) $("prompt").focus({ preventScroll: true });
}

function showHeading() {
  const own = game.own_card;
  $("own-card").hidden = !own;
  fill($("own-card"), own, () =>
    own ? [...pictureOf(own), element("span", "", element("small", "", "You are "), own.name)] : [],
  );
  fill($("players"), game.players, (players) =>
    players.map(({ name, count, share }) => {
      const filled = element("div", "");
      filled.style.width = `${100 * share}%`;
      const words = element("p", "", element("b", "", name), " ", element("span", "", count));
      return element("div", "", words, element("div", "bar", filled));
    }),
  );
  fill($("standing"), game.standing, lines("p"));
}

function showEnding() {
  const ending = game.ending;
  $("ending").hidden = !ending;
  $("board").hidden = Boolean(ending);
  if (!ending) return;
  $("ending").classList.toggle("won", ending.won);
  $("headline").textContent = ending.headline;
  $("account").textContent = ending.account;
  fill($("secrets"), ending.cards, (cards) =>
    cards.map((card) => {
      const caption = element("figcaption", "", `${card.owner} `, element("b", "", card.name));
      return element("figure", "", ...pictureOf(card), caption);
    }),
  );
}

// Draw the board. `marks` says what each card would answer to the question being considered.
function showCards(marks) {
  const cards = game.cards;
  fill($("cards"), cards.map((card) => [card.id, card.name]), () => cards.map(makeCard));
  const hasPictures = cards.some((card) => card.picture || card.emoji);
  $("words").parentElement.hidden = !hasPictures;
  $("cards").classList.toggle("wordy", memory.words || !hasPictures);
  $("cards").classList.toggle("roomy", cards.length <= 16 || cards.some((card) => card.name.length > 8));
  cards.forEach((card, index) => {
    const button = $("cards").children[index].firstChild;
    const mark = marks[card.id];
    button.classList.toggle("down", !card.up);
    if (mark) button.dataset.mark = mark;
    else delete button.dataset.mark;
    const state = card.up ? card.captions.join(", ") : "flipped down";
    button.setAttribute("aria-label", `${card.name}${mark ? `, would say ${mark}` : ""}: ${state}`);
    button.onclick = unlessTooSoon(() => (card.tap ? act(card.tap) : enlarge(card)));
  });
}

function makeCard(card) {
  const name = element("span", "name", card.name);
  const captions = element("span", "captions", card.captions.join(", "));
  return element("li", "", element("button", "card", ...pictureOf(card), name, captions));
}

function enlarge(card) {
  $("sheet-picture").replaceChildren(...pictureOf(card));
  $("sheet-name").textContent = card.name;
  $("sheet-captions").replaceChildren(...card.captions.map((words) => element("li", "", words)));
  $("sheet-button").replaceChildren(...(card.button ? [actionButton(card.button)] : []));
  buttonsChangedAt = Date.now();
  $("sheet").showModal();
}

// Composing a question. The draft is what has been tapped so far, followed by what has been typed.

let tapped = "";
let isPicked = false; // Whether the last tap finished a question.
let lastSentence = ""; // The question to which a second trait is being joined.
let preview = null; // The host's description of the draft.
let typingTimer;

const draftText = () => tapped + $("typed").value;

function setDraft(text, finishesQuestion) {
  [tapped, isPicked] = [text, finishesQuestion];
  $("typed").value = "";
  if (!text) preview = null;
  requestPreview();
}

function requestPreview() {
  if (game.phase === "asking") send({ type: "preview", text: draftText() });
}

function showComposer() {
  const isAsking = game.phase === "asking";
  const question = isAsking ? preview?.question : null;
  const hasDraft = isAsking && Boolean(draftText());
  const showsPick = Boolean(question) && isPicked;
  const wasHidden = $("question").hidden;
  $("composer").hidden = !isAsking;
  $("prompt").hidden = $("news").hidden = $("buttons").hidden = hasDraft;
  $("question").hidden = !question;
  $("typed").hidden = showsPick;
  $("clear").hidden = $("ask").hidden = !hasDraft;
  $("ask").textContent = question?.label ?? "Ask";
  $("sentence").textContent = question?.sentence ?? "";
  $("summary").textContent = question?.summary ?? "";
  $("draft-start").hidden = !isAsking || !tapped || Boolean(question) || isPicked;
  $("draft-start").textContent = lastSentence;
  const isStuck = hasDraft && preview && !question && !preview.offers.length;
  $("draft-problem").textContent = isStuck ? preview.problem : "";
  fill($("joins"), showsPick ? [question.sentence, ...question.joins] : [], ([sentence, ...joins]) =>
    joins.map(({ label, text }) =>
      makeButton(label, false, () => {
        lastSentence = `${sentence.replace(/\?$/, "")} ${label}`;
        setDraft(text, false);
      }),
    ),
  );
  fill($("offers"), isAsking && !showsPick ? (preview?.offers ?? []) : [], (offers) =>
    offers.map(({ label, text }) => makeButton(label, false, () => setDraft(text, true))),
  );
  if (question && (wasHidden || showsPick)) buttonsChangedAt = Date.now();
  if (showsPick && !document.activeElement?.offsetParent) $("question-words").focus();
  showCards(question?.marks ?? game.marks);
}

function submitDraft() {
  if (draftText().trim()) act({ action: "ask", text: draftText() });
}

$("typed").oninput = () => {
  isPicked = false;
  showRemark("");
  clearTimeout(typingTimer);
  typingTimer = setTimeout(requestPreview, MS_OF_TYPING_PAUSE);
};
$("composer").onsubmit = unlessTooSoon(submitDraft);
$("ask").onclick = unlessTooSoon(submitDraft);
$("clear").onclick = unlessTooSoon(() => {
  showRemark("");
  setDraft("", false);
  showComposer();
  $("prompt").focus();
});

// Everything else that the player can press

$("join").onsubmit = (event) => {
  event.preventDefault();
  remember({ name: $("name").value, joined: location.pathname, outbox: [] });
  connect();
};
$("retry").onclick = connect;
$("own-card").onclick = () => enlarge(game.own_card);
$("sheet-close").onclick = unlessTooSoon(() => $("sheet").close());
$("sheet").onclick = (event) => event.target === $("sheet") && event.detail < 2 && $("sheet").close();
$("words").checked = memory.words;
$("words").onchange = () => {
  remember({ words: $("words").checked });
  showComposer();
};

// A phone drops the connection when its screen locks, often without telling the page.
function reconnectNow() {
  if (wantsConnection && !document.hidden) connect();
}
document.addEventListener("visibilitychange", reconnectNow);
addEventListener("online", reconnectNow);
setInterval(() => {
  if (Date.now() > heardAt + MS_OF_SILENCE) reconnectNow();
  else send({ type: "ping" });
}, MS_BETWEEN_PINGS);

remember({});
connect();
