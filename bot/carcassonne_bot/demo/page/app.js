// Appended to simcord's app.js, and so within the scope of its names.
import { readCommandLine, UnclearCommand } from "./commands.js";

{
  const welcome = $("demo-welcome");
  let newestSeen = null; // the id of the newest message that any seat has been shown
  let lastShown; // the id of the message at the bottom of this seat's screen

  document.title = "Carcassonne demo";
  ui.timeline.append(ui.historyOlder); // scrolls away with the oldest message
  $("demo-new").addEventListener("click", () => welcome.showModal());
  welcome.addEventListener("click", ({ target }) => target.matches("button") && welcome.close());
  for (const button of document.querySelectorAll("[data-shortcut]")) {
    button.addEventListener("click", () => dispatch("refresh", { shortcut: button.dataset.shortcut }));
  }

  const sitAs = (id) => id !== state.viewerId && dispatch("viewer", { viewer_id: id });

  const showSeats = () => {
    const seats = $("demo-seats");
    if (!seats.childElementCount) {
      for (const { value, text } of ui.viewer.options) {
        const button = Object.assign(document.createElement("button"), { value, textContent: text });
        button.addEventListener("click", () => sitAs(value));
        seats.append(button);
      }
    }
    for (const button of seats.children) button.ariaPressed = button.value === state.viewerId;
  };

  // One person plays both seats, so switch to the seat that a new board mentions.
  const followTurn = ({ timeline, messages }) => {
    if (newestSeen === null && !timeline.length) welcome.showModal();
    const news = timeline.filter((id) => BigInt(id) > (newestSeen ?? 0n));
    newestSeen = BigInt(news.at(-1) ?? newestSeen ?? 0);
    const turn = news
      .map((id) => messages[id])
      .findLast((message) => !message.ephemeral && message.attachments.length);
    if (turn?.mention_user_ids.length === 1) sitAs(turn.mention_user_ids[0]);
  };

  const showNewest = ({ timeline, history }) => {
    const last = `${state.viewerId}:${timeline.at(-1)}`;
    if (last === lastShown || history.hasAfter) return;
    lastShown = last;
    ui.timeline.scrollTop = 0; // the bottom, in a reversed column
  };

  // The page has no events of its own, but it rewrites its status line after every change.
  new MutationObserver(() => {
    $("demo-trouble").hidden = !state.closed && !["error", "uncertain"].includes(state.transport.state);
    document.body.classList.toggle("busy", Boolean(state.pendingAction));
    if (!state.snapshot) return;
    showSeats();
    showNewest(state.snapshot);
    followTurn(state.snapshot);
  }).observe(ui.action, { childList: true });

  // As in Discord, a menu shows what the bot last put in it, not what was last chosen.
  const originalInstall = installSnapshot;
  installSnapshot = (snapshot, force) => {
    const choosing = state.dropdown || state.pendingAction?.queryIntent;
    if (choosing || snapshot?.publishedRevision === state.publishedRevision) return originalInstall(snapshot, force);
    selections.reset();
    return originalInstall(snapshot, true);
  };

  const keepRoomForPictures = (message) => {
    const pictures = message.querySelector(".message-attachments");
    if (!pictures || ![...pictures.querySelectorAll("img")].every((image) => image.naturalWidth)) return;
    const { top } = pictures.getBoundingClientRect();
    const { bottom } = pictures.lastElementChild.getBoundingClientRect();
    message.style.setProperty("--pictures-height", `${bottom - top}px`);
  };
  ui.messageList.addEventListener("load", ({ target }) => keepRoomForPictures(target.closest("article")), true);
  window.addEventListener("resize", () => [...ui.messageList.children].forEach(keepRoomForPictures));

  // Discord suggests values as soon as an option is chosen; this page waits for a key.
  ui.composerForm.addEventListener("focusin", ({ target }) => {
    if (target.matches(".command-option-input[role=combobox]") && !target.value) {
      target.dispatchEvent(new Event("input"));
    }
  });

  // simcord runs only a command chosen from its list, and would post a whole typed line as chat.
  const unclear = $("demo-unclear");
  const messageBox = composer.input();
  let lineSent = null;
  ui.composerForm.before(unclear);
  messageBox.addEventListener("input", () => { unclear.textContent = ""; });

  const runLine = async (line) => {
    const people = [...ui.viewer.options].map(({ text, value }) => ({ name: text, value }));
    const { entries } = await request("/api/commands");
    try {
      const command = readCommandLine(line, entries, people);
      lineSent = line;
      dispatch("run_command", command);
    } catch (error) {
      if (!(error instanceof UnclearCommand)) throw error;
      unclear.textContent = error.message;
    }
  };

  let reading = false; // so that a second Enter does not run the line twice
  document.addEventListener("submit", (event) => {
    const isTyping = event.target === ui.composerForm && composer.input() === messageBox;
    if (!isTyping || !messageBox.value.trim().startsWith("/")) return;
    event.preventDefault();
    event.stopPropagation();
    if (reading || state.pendingAction) return;
    reading = true;
    runLine(messageBox.value).finally(() => { reading = false; });
  }, true);

  // The line stays in the box until it has run.
  const originalReceive = commandPicker.receiveAction;
  commandPicker.receiveAction = (kind, receipt, ...rest) => {
    originalReceive(kind, receipt, ...rest);
    if (kind !== "run_command" || lineSent === null) return;
    if (receipt.rejected) {
      unclear.textContent = "The command did not run. Check its options, and send it again.";
    } else if (messageBox.value === lineSent) {
      messageBox.value = "";
      messageBox.dispatchEvent(new Event("input", { bubbles: true }));
    }
    lineSent = null;
  };

  // A link to a message stays in the page: the real Discord has never heard of it.
  ui.messageList.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    if (!link) return;
    event.preventDefault();
    const id = link.pathname.split("/").at(-1);
    ui.messageList.querySelector(`[data-message-id="${id}"]`)?.scrollIntoView({ block: "end" });
  });
}
