// The screens before a table: the door, where a name is asked for, and the list of games.

import { send } from "./connection.js";
import { controlRows, form, panel } from "./controls.js";
import { byId, element, redraw, withAttributes } from "./dom.js";
import { greeting } from "./entry.js";
import { menuButton } from "./sheets.js";
import { paragraph, word } from "./words.js";

/** @param {DoorData} door */
export function drawDoor(door) {
  const words = { label: word("your_name"), submit: door.button ?? "", value: door.name };
  const error = door.error && withAttributes(element("p", "error", door.error), { role: "alert" });
  redraw(byId("door"), door, () => [
    element("h1", "brand", word("paizhuo")),
    element(
      "div",
      "paper panel",
      ...door.lines.map(paragraph),
      error,
      door.button && form(words, (name) => send(greeting(name))),
    ),
  ]);
}

/** @param {HomeData} home */
export function drawHome(home) {
  const title = element(
    "div",
    "titles",
    element("h1", "", word("paizhuo")),
    element("p", "", home.name),
  );
  const tables = controlRows(home.tables.map((each) => [each]));
  const games = home.games.map((game) => element("li", "paper", panel(game)));
  redraw(byId("home"), home, () => [
    element("div", "bar", title, menuButton(home.menu)),
    tables.length > 0 &&
      element("div", "tables", element("h2", "", word("your_tables")), ...tables),
    element("ul", "games", ...games),
  ]);
}
