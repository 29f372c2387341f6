// The switch for fair hints. While it is on, nothing may show a hidden card unasked.

import { byId } from "./dom.js";
import { say } from "./message.js";
import { t } from "./texts.js";

export const isFair = () => byId("fair").checked;

/** Runs an action that looks at hidden cards; with fair hints on, only once the player agrees. */
export function peek(warning, action) {
  if (!isFair()) return void action();
  const offers = [
    [t("Peek anyway"), action],
    [t("Do not peek"), () => {}],
  ];
  say(warning, t("You have fair hints on."), { offers });
  byId("message").querySelector("button:last-child").focus();
}
