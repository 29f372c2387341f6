// The panel with the request and the answer behind what is on screen.

import { byId, copyText, html } from "./dom.js";
import { asCurl, asJavaScript } from "./snippets.js";
import { later, t } from "./texts.js";

// What can rest on a call. The panel shows the first of those on screen, and lists the others.
const PARTS = {
  message: later("The message"),
  colours: later("The colours"),
  outlook: later("The chance and the warning"),
  deal: later("The deal"),
};

const callsByAnswer = new WeakMap();
const onScreen = {};
let chosenPart = null;
let revealed = null; // The call that the player asked to see, though it names hidden cards.

/** A call is {service, method, request, answer}. */
export function recordCall(call) {
  callsByAnswer.set(call.answer, call);
}

/** Says which answer a part of the screen rests on now, if any. */
export function showCall(part, answer) {
  const call = callsByAnswer.get(answer);
  if (call === onScreen[part]) return;
  onScreen[part] = call;
  if (call && part === "message") chosenPart = null;
  render();
}

export function askForKey() {
  byId("key-field").hidden = false;
  byId("exchange").open = true;
}

export function connectExchange() {
  byId("exchange").addEventListener("toggle", render);
  for (const id of ["language", "fair"]) byId(id).addEventListener("change", render);
  byId("part").addEventListener("change", ({ target }) => {
    chosenPart = target.value;
    render();
  });
  byId("reveal").addEventListener("click", () => {
    revealed = onScreen[byId("part").value];
    render();
    byId("request").focus();
  });
  byId("copy").addEventListener("click", async () => {
    const copied = await copyText(byId("request").textContent);
    if (!copied) getSelection().selectAllChildren(byId("request"));
    byId("copy").textContent = copied ? t("Copied") : t("Selected");
  });
}

function render() {
  const parts = Object.keys(PARTS).filter((part) => onScreen[part]);
  const part = parts.includes(chosenPart) ? chosenPart : parts[0];
  byId("part").replaceChildren(...parts.map((value) => html("option", { value }, t(PARTS[value]))));
  byId("part").value = part;
  byId("part-field").hidden = parts.length < 2;

  const call = onScreen[part];
  // Only a request with `peek` has its hidden cards left out.
  const veiled = Boolean(call) && byId("fair").checked && !call.request.peek && call !== revealed;
  byId("no-call").hidden = Boolean(call);
  byId("veil").hidden = !veiled;
  byId("call").hidden = !call || veiled;
  showCode(veiled || !byId("exchange").open ? undefined : call);
}

function showCode(call) {
  const isCurl = byId("language").querySelector(":checked").value === "curl";
  const code = call ? (isCurl ? asCurl : asJavaScript)(call, Boolean(byId("api-key").value)) : "";
  const answer = call ? JSON.stringify(call.answer, null, 2) : "";
  // What has not changed is left alone, as the player may be selecting it.
  if (byId("answer").textContent !== answer) byId("answer").textContent = answer;
  if (byId("request").textContent === code) return;
  byId("request").textContent = code;
  byId("copy").textContent = t("Copy");
}
