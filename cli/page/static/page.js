// Shows the parts that the server posts, and sends it what the user does. All HTML comes escaped from the server.
import { pushToTalk } from "./talk.js";

const RECONNECT_MS = 1000;
const STOP_PATIENCE_MS = 2000;
const NEAR_END_PX = 24;
const STOP_UNHEARD = "Sayso has not confirmed the stop. If a real arm is moving, use its own emergency stop.";
const LOST = "The connection to Sayso is lost, so Stop may not reach the arm. Trying again.";

const $ = (selector) => document.querySelector(selector);
const box = $("#command"), scroller = $("#scroller"), log = $("#conversation"), frame = $("iframe");
let socket, state = {}, farewell = "", lost = false, following = true, stopTimer;

// The connection

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    if (lost) {
      log.replaceChildren();
      notify("");
      if (frame.src) frame.src = "/view";
    }
    [lost, farewell] = [false, ""];
  };
  socket.onmessage = ({ data }) => {
    const { parts, refusal, unsent } = JSON.parse(data);
    if (parts) show(parts);
    else refuse(refusal, unsent);
  };
  socket.onclose = () => {
    lost = true;
    $("#question").replaceChildren();
    showState();
    setTimeout(connect, RECONNECT_MS);
  };
}

function send(message) {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify(message));
  return open;
}

function stop(onlyIfBusy = false) {
  const sent = send({ do: "stop", only_if_busy: onlyIfBusy });
  if (onlyIfBusy && !state.busy) return;
  clearTimeout(stopTimer);
  if (!sent) {
    const heard = (response) => notify(response.ok ? "The arm is halted." : STOP_UNHEARD);
    fetch("/stop", { method: "POST" }).then(heard, () => notify(STOP_UNHEARD));
  } else if (!state.halted && !onlyIfBusy) {
    stopTimer = setTimeout(() => notify(STOP_UNHEARD), STOP_PATIENCE_MS);
  }
}

// What is shown

function show(parts) {
  const focused = document.activeElement, wasBusy = state.busy;
  for (const [name, value] of Object.entries(parts)) {
    if (name === "state") state = value;
    else if (name === "farewell") farewell = value;
    else if (value === null) $(`#${name}`)?.remove();
    else ($(`#${name}`) ?? log.appendChild(Object.assign(document.createElement("div"), { id: name }))).innerHTML = value;
  }
  if (state.halted) clearTimeout(stopTimer);
  const notice = $("#notice");
  if (state.halted && notice.textContent === STOP_UNHEARD) notify("");
  if (wasBusy && !state.busy && notice.dataset.until === "free") notify("");
  showState();
  if (focused !== document.body && !focused.checkVisibility()) refocus(focused);
  follow();
}

function showState() {
  const [tone, words] =
    farewell ? ["quiet", "Ended"]
    : lost ? ["stopped", "Not connected"]
    : state.outage ? ["stopped", "The robot does not answer"]
    : state.asking ? ["waiting", "Waiting for leave to move"]
    : state.halted ? ["stopped", "Halted"]
    : state.busy ? ["working", "Working"]
    : ["ready", "Ready"];
  const free = !lost && !farewell && !state.busy;
  $("#state").className = tone;
  write("#state", words);
  write("#outage", farewell || (lost ? LOST : state.outage));
  $("#resume").hidden = lost || !state.halted;
  $("#unfinished").hidden = !free || state.halted || !state.unfinished;
  write("#unfinished p", `Not finished: “${state.unfinished}”`);
  $("#pointed").hidden = !state.pointed;
  write("#pointed p", state.pointed ? `“This” is the ${state.pointed.name} (${state.pointed.id})` : "");
  for (const each of document.querySelectorAll("[data-thing]")) each.ariaPressed = Number(each.dataset.thing) === state.pointed?.id;
  Object.assign($("#scene"), { hidden: !state.scene, ariaLabel: `Scene: ${state.scene}` });
  write("#scene", state.scene);
  for (const each of document.querySelectorAll("[data-scene]")) each.disabled = !free;
}

// Writing the same text again would have a screen reader say it again.
function write(selector, text = "") {
  if ($(selector).textContent !== text) $(selector).textContent = text;
}

// A control that had the focus has been replaced or hidden.
function refocus(old) {
  const twin = old.dataset.thing && $(`#${old.matches(".id") ? "camera" : "beliefs"} [data-thing="${old.dataset.thing}"]`);
  (twin || (matchMedia("(hover: none)").matches ? scroller : box)).focus({ preventScroll: true });
}

function notify(text, until = "") {
  $("#notice").dataset.until = until;
  write("#notice", text);
}

// What could not be sent goes back in the box, unless the user has typed on.
function refuse(reason, unsent = "") {
  const typedOn = unsent && box.value;
  if (!typedOn) box.value ||= unsent;
  notify(typedOn ? `${reason} Not sent: “${unsent.slice(0, 200)}”` : reason, state.busy && !typedOn ? "free" : "");
}

// The log keeps to its end, until the user scrolls back to read.
let lastTop = 0;
const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;

function follow() {
  following = atEnd() || (following && scroller.scrollTop >= lastTop);
  if (following && $(".said")) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  $("#latest").hidden = following;
}

function toLatest() {
  [following, lastTop] = [true, 0];
  follow();
}

// What the user does

function say(text) {
  const sent = send({ do: "say", text });
  notify(sent ? "" : "That was not sent, since Sayso is not connected.");
  toLatest();
  return sent;
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  if (box.value.trim() && say(box.value)) box.value = "";
};
$("#stop").onpointerdown = $("#stop").onclick = () => stop();
$("#resume").onclick = () => send({ do: "resume" });
$("#unpoint").onclick = () => send({ do: "point", thing: null });
$("#latest").onclick = toLatest;
scroller.onscroll = () => (scroller.scrollTop < lastTop || atEnd()) && follow();
new ResizeObserver(follow).observe(scroller);

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, img"), data = target?.dataset ?? {};
  if (event.detail > 1 && !data.forbid) return; // by the second click of two, another button may be in its place
  if (data.say) say(data.say);
  else if (data.thing) send({ do: "point", thing: target.ariaPressed === "true" ? null : Number(data.thing) });
  else if (data.forbid) send({ do: "answer", question: data.forbid, allowed: false });
  else if (data.allow) send({ do: "answer", question: data.allow, allowed: true });
  else if (data.scene) send({ do: "open", scene: data.scene });
  else if ("picture" in data) {
    const share = (offset, length) => Math.min(Math.max(offset / length, 0), 1);
    send({ do: "point in picture", x: share(event.offsetX, target.width), y: share(event.offsetY, target.height) });
  }
});

const talk = pushToTalk($("#talk"), notify, (words) => {
  box.value = `${box.value.trim()} ${words}`.trim();
  box.focus();
});

// Esc always stops a robot that is at work. One at rest is not halted by an Esc that has another use.
function onKey(event) {
  if (event.key === "Escape" && !event.repeat) stop(talk.cancel() || event.isComposing || $("#scenes").matches(":popover-open"));
}
addEventListener("keydown", onKey, true);

// The views. The 3D one is loaded when it is first shown; the address remembers the choice.

frame.onload = () => frame.contentWindow.addEventListener("keydown", onKey, true);
new ResizeObserver(([{ contentRect }]) => {
  if (!contentRect.width || frame.src || frame.hidden) return;
  frame.hidden = !document.createElement("canvas").getContext("webgl2");
  $("#no-webgl").hidden = !frame.hidden;
  if (!frame.hidden) frame.src = "/view";
}).observe($("#stage"));

for (const choice of document.querySelectorAll("#views input")) {
  choice.checked ||= location.hash === `#view=${choice.value}`;
  choice.onchange = () => {
    document.body.dataset.view = choice.value;
    history.replaceState(null, "", `#view=${choice.value}`);
  };
}
document.body.dataset.view = $("#views :checked").value;
$("#camera").addEventListener("load", ({ target }) => {
  $("#camera").style.setProperty("--aspect", target.naturalWidth / target.naturalHeight);
}, true);

connect();
