"use strict";
const FRAME_MS = 900;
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

function moment(frame) {
  const step = frame.querySelector("h4 code");
  return step ? `before ${step.textContent}` : "at the end";
}

// The clip of an evaluation's episode: each look's view in turn, beside the believed poses, which glide.
function play(episode) {
  const player = episode.querySelector(".player");
  if (!player) return;
  const looks = all(".moment:has(.view)", episode);
  const frames = looks.length ? looks : all(".truth", episode);
  const [screen, button, slider, caption] = all(".screen, button, input, code", player);
  const map = frames[0].querySelector("svg").cloneNode(true);
  const image = new Image();
  screen.append(image, map);
  slider.max = frames.length - 1;

  function show() {
    const frame = frames[slider.valueAsNumber];
    const view = frame.querySelector(".view img");
    image.hidden = !view;
    if (view) image.src = view.src;
    const shapes = new Map(all("[data-id]", map).map((shape) => [shape.dataset.id, shape]));
    for (const wanted of all("[data-id]", frame)) {
      const shape = map.appendChild(shapes.get(wanted.dataset.id) ?? wanted.cloneNode(true));
      const from = shape.style.transform;
      shapes.delete(wanted.dataset.id);
      for (const { name, value } of wanted.attributes) shape.setAttribute(name, value);
      shape.animate({ transform: [from, wanted.style.transform] }, { duration: FRAME_MS / 2, easing: "ease-in-out" });
    }
    shapes.forEach((shape) => shape.remove());
    caption.textContent = frame.querySelector("figcaption")?.textContent ?? `seen ${moment(frame)}`;
  }

  const setPlaying = (playing) => (button.textContent = playing ? "Pause" : "Play");
  const isPlaying = () => button.textContent === "Pause";
  button.onclick = () => setPlaying(!isPlaying());
  slider.oninput = () => (setPlaying(false), show());
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  setInterval(() => {
    if (!isPlaying() || episode.open === false) return;
    slider.value = (slider.valueAsNumber + 1) % frames.length;
    show();
  }, FRAME_MS);
  show();
}

async function reveal(episode) {
  await unpack(episode);
  fillAssets(episode);
  play(episode);
}

const episodes = all("details.episode");
const search = document.querySelector(".filters [type=search]");

function filter() {
  const choice = document.querySelector(".filters :checked").value;
  const words = search.value.toLowerCase();
  for (const episode of episodes) {
    const text = `${episode.dataset.group} ${episode.firstElementChild.textContent}`.toLowerCase();
    episode.hidden = !episode.dataset.is.split(" ").includes(choice) || !text.includes(words);
  }
  document.querySelector(".filters output").value = episodes.filter((episode) => !episode.hidden).length;
}

for (const episode of episodes) episode.addEventListener("toggle", () => reveal(episode), { once: true });
all("div.episode").forEach(reveal);
document.querySelector(".filters")?.addEventListener("input", filter);
document.addEventListener("click", ({ target }) => {
  const dialog = document.querySelector("dialog");
  if (dialog.open) dialog.close();
  else if (target.matches(".episode img")) {
    dialog.firstElementChild.src = target.src;
    dialog.showModal();
  } else if (target.matches("[data-search], [data-choose]")) {
    search.value = target.dataset.search ?? "";
    document.querySelector(`.filters [value=${target.dataset.choose ?? "all"}]`).checked = true;
    filter();
  }
});
