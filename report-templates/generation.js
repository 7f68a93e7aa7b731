// Comforts only: the page reads without them. Project text is handled as text, never as markup.
"use strict";

const C_TOKEN = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
  /(?<literal>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d\w*)/,
  /(?<keyword>#\w+|\b(?:break|case|const|continue|default|do|else|enum|for|goto|if|return|sizeof|static|struct|switch|while)\b)/,
  /(?<call>\w+(?=\())/,
  /(?<plain>\w+|[^])/,
].map((part) => part.source).join("|"), "g");

function span(className, textContent) {
  return Object.assign(document.createElement("span"), {className, textContent});
}

function highlight(source) {
  const tokens = source.textContent.trimEnd().matchAll(C_TOKEN);
  source.replaceChildren(span("line", ""));
  for (const token of tokens) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name] !== undefined);
    token[0].split("\n").forEach((text, index) => {
      if (index > 0) source.append("\n", span("line", ""));
      source.append(kind === "plain" ? text : span(kind, text));
    });
  }
  source.normalize();
}

// The tools' sentences put code between backticks.
function setCodeApart() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const pieces = text.data.split(/`([^`\n]+)`/);
    if (pieces.length === 1 || text.parentElement.closest("code, pre, script, svg")) continue;
    text.replaceWith(...pieces.map((textContent, index) =>
      index % 2 ? Object.assign(document.createElement("code"), {textContent}) : textContent));
  }
}

function filterWith(box) {
  const items = [...box.parentElement.querySelectorAll("[data-item]")];
  box.addEventListener("input", () => {
    const wanted = box.value.trim().toLowerCase();
    for (const item of items) item.hidden = !item.textContent.toLowerCase().includes(wanted);
  });
}

function makeMovable(viewport, toolbar) {
  const picture = viewport.querySelector("svg");
  const {width, height} = picture.getBoundingClientRect();
  const fitting = () => Math.min(1, (viewport.clientWidth - 2) / width);
  let scale = 1;

  function zoomTo(wanted) {
    const [halfX, halfY] = [viewport.clientWidth / 2, viewport.clientHeight / 2];
    const [x, y] = [(viewport.scrollLeft + halfX) / scale, (viewport.scrollTop + halfY) / scale];
    scale = wanted;
    Object.assign(picture.style, {width: `${width * scale}px`, height: `${height * scale}px`});
    viewport.scrollTo(x * scale - halfX, y * scale - halfY);
  }

  toolbar.hidden = false;
  for (const button of toolbar.children) {
    button.addEventListener("click", () => zoomTo(scale * button.dataset.zoom || fitting()));
  }
  viewport.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) viewport.scrollBy(-event.movementX, -event.movementY);
  });
  zoomTo(fitting());
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

for (const source of document.querySelectorAll(".source")) {
  source.closest("details").addEventListener("toggle", () => highlight(source), {once: true});
}
setCodeApart();
document.querySelectorAll("input[type=search]").forEach(filterWith);
if (document.querySelector(".viewport svg")) {
  makeMovable(document.querySelector(".viewport"), document.querySelector(".toolbar"));
}
addEventListener("hashchange", openTarget);
openTarget();
