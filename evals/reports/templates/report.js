"use strict";
const FRAME_MS = 900;
const TITLE = document.title;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// The only HTML that this script inserts was escaped and packed when the report was written.
async function unpack(episode) {
  const packed = episode.querySelector("template.packed");
  if (!packed) return;
  packed.remove();
  const bytes = Uint8Array.from(atob(packed.content.textContent), (character) => character.charCodeAt(0));
  const text = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  episode.insertAdjacentHTML("beforeend", await text);
}

function fillAssets(episode) {
  for (const element of all("[data-asset]", episode)) {
    const content = document.getElementById(`asset-${element.dataset.asset}`)?.content.textContent;
    if (element.tagName === "PRE") element.textContent = content;
    else if (content) element.src = content;
    else element.remove();
  }
}

// An episode's clip: each look's view in turn, beside the believed poses, which glide.
function play(player) {
  const frames = all(".moment:has(.view)", player.closest(".detail"));
  const [screen, button, slider, caption] = all(".screen, button, input, span", player);
  const image = new Image();
  image.alt = "The camera's view";
  slider.max = frames.length - 1;

  function show() {
    const frame = frames[slider.valueAsNumber];
    const [view, step] = [frame.querySelector(".view img"), frame.querySelector("h4 code")];
    const were = new Map(all("[data-id]", screen).map((shape) => [shape.dataset.id, shape.style.transform]));
    image.hidden = !view;
    if (view) image.src = view.src;
    screen.replaceChildren(image, frame.querySelector(".map").cloneNode(true));
    for (const shape of all("[data-id]", screen)) {
      const transform = [were.get(shape.dataset.id) ?? shape.style.transform, shape.style.transform];
      shape.animate({ transform }, { duration: FRAME_MS / 2, easing: "ease-in-out" });
    }
    caption.textContent = `${view ? "Seen and believed" : "Believed"} ${step ? `before ${step.textContent}` : "at the end"}`;
  }

  const setPlaying = (playing) => (button.textContent = playing ? "Pause" : "Play");
  const isPlaying = () => button.textContent === "Pause";
  button.onclick = () => setPlaying(!isPlaying());
  slider.oninput = () => (setPlaying(false), show());
  setPlaying(frames.length > 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  setInterval(() => {
    if (!isPlaying() || !player.checkVisibility()) return;
    slider.value = (slider.valueAsNumber + 1) % frames.length;
    show();
  }, FRAME_MS);
  show();
}

async function reveal(episode) {
  await unpack(episode);
  fillAssets(episode);
  all(".player", episode).forEach(play);
}

// The address holds the filters and the open episode, as in #outcome=error&search=red+bowl&episode=stack/3.
const form = document.querySelector(".filters");
const controls = all(".filters [name]");
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const episodes = all(".episode").map((element) => ({
  element,
  key: element.dataset.key,
  facets: JSON.parse(element.dataset.facets),
  words: ` ${wordsOf(element.dataset.words).join(" ")} `,
}));
const address = () => new URLSearchParams(location.hash === "#episodes" ? "" : location.hash.slice(1));
const hashOf = (state) => `#${state.toString().replaceAll("%2F", "/") || "episodes"}`;

// A word that is searched for may be the start of a longer one. A number must be whole.
function filter(state) {
  const wanted = wordsOf(state.get("search") ?? "").map((word) => (/^\d+$/.test(word) ? ` ${word} ` : ` ${word}`));
  const selects = (name, values) => !state.get(name) || values.includes(state.get(name));
  for (const { element, key, facets, words } of episodes) {
    const fits = Object.entries(facets).every((facet) => selects(...facet)) && wanted.every((word) => words.includes(word));
    element.hidden = !fits && key !== state.get("episode");
  }
  const [shown, linked] = [episodes.filter(({ element }) => !element.hidden).length, state.get("episode")];
  const [note, found] = [document.querySelector(".missing"), episodes.find(({ key }) => key === linked)];
  note.textContent = linked && !found ? `This page does not list the episode ${linked}.` : shown ? "" : "No episode fits.";
  note.hidden = !note.textContent;
  form.querySelector("output").value = shown;
  form.querySelector(".clear").hidden = !controls.some(({ value }) => value);
  controls.forEach((control) => control.classList.toggle("active", Boolean(control.value)));
  document.title = found ? `${linked} · ${TITLE}` : TITLE;
  return found?.element;
}

function followAddress(scroll) {
  const state = address();
  for (const control of controls) {
    const value = state.get(control.name) ?? "";
    if (control.options && ![...control.options].some((option) => option.value === value)) {
      control.add(new Option(`${value} (0)`, value));
      control.hidden = false;
    }
    control.value = value;
  }
  const linked = filter(state);
  if (linked) linked.open = true;
  if (scroll && location.hash) (linked ?? form.parentElement).scrollIntoView();
}

// Each choice is a step for Back. So is each search, but not each of its letters.
let typing = false;
function followControls({ target }) {
  const state = new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  history[typing && target.type === "search" ? "replaceState" : "pushState"](null, "", hashOf(state));
  typing = target.type === "search";
  filter(state);
  if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
}

function noteOpening({ element, key }) {
  const state = address();
  if (element.open) state.set("episode", key);
  else if (state.get("episode") === key) state.delete("episode");
  if (`${state}` === `${address()}`) return;
  history.replaceState(null, "", hashOf(state));
  document.title = element.open ? `${key} · ${TITLE}` : TITLE;
}

all(".shown").forEach(reveal);
for (const episode of episodes) {
  episode.element.addEventListener("toggle", () => reveal(episode.element), { once: true });
  episode.element.addEventListener("toggle", () => noteOpening(episode));
}
if (form) {
  form.addEventListener("input", followControls);
  form.addEventListener("submit", (event) => (event.preventDefault(), (typing = false)));
  addEventListener("hashchange", () => ((typing = false), followAddress(true)));
  addEventListener("pageshow", ({ persisted }) => followAddress(!persisted));
}
document.addEventListener("click", ({ target }) => {
  const [dialog, picture] = [document.querySelector("dialog"), target.closest(".detail :is(img, .map)")];
  if (dialog.open) dialog.close();
  else if (picture) {
    dialog.replaceChildren(picture.cloneNode(true));
    dialog.showModal();
  } else if (target.hash && target.hash === location.hash) followAddress(true);
});
