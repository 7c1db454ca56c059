// Joins the parts: getting a puzzle, keeping it in the address, the views, and the experiment form.

import { Latest, ask, element, explain, find, input, question, say } from "./api.js";
import { Game } from "./game.js";
import { offerPictures } from "./picture.js";
import { Solution } from "./solution.js";
import { Watch } from "./watch.js";

/** Browsers limit how often the address may change. In milliseconds. */
const ADDRESS_DELAY = 200;

const game = new Game();
const watch = new Watch(() => game.position);
const [loading, experimenting] = [new Latest(), new Latest()];
const goalMenu = find("goal", HTMLSelectElement);
new Solution(game);
offerPictures();

const chosenGoal = () => (goalMenu.value === "own" ? input("own-goal").value : goalMenu.value);
const chosenSize = () => `${input("width").value}x${input("height").value}`;

/**
 * Begins the puzzle that the first of some questions to give one does.
 * @param {string} endpoint
 * @param {...object} questions
 */
function load(endpoint, ...questions) {
  const work = async (/** @type {AbortSignal} */ signal) => {
    const answers = [];
    for (const each of questions) {
      answers.push(await ask(endpoint, each, signal));
      if (answers.at(-1).status !== "invalid") return begin(answers.at(-1));
    }
    throw new Error(explain(answers[0]));
  };
  return loading.run(work, (message) => say(`${message}.`, true));
}

/** @param {import("./api.js").Position & import("./api.js").Trouble & {solvable: boolean}} answer */
function begin(answer) {
  const { width, height, tiles, goal_tiles, goal, solvable } = answer;
  if (new Set(goal_tiles).size < tiles.length || !goal_tiles.every((tile) => Number.isInteger(tile) && tile < tiles.length)) {
    throw new Error("This page plays only the ordinary puzzle. For walls, letters, identical tiles or a partial goal, use taquin solve");
  }
  // A size that has been typed for the next puzzle is kept while this one only changes its goal.
  if (`${tiles}` !== `${game.position.tiles}`) {
    input("width").value = `${width}`;
    input("height").value = `${height}`;
  }
  game.begin({ width, height, tiles, goal_tiles, goal });
  goalMenu.value = goal;
  if (!goalMenu.value) {
    goalMenu.value = "own";
    input("own-goal").value = goal;
  }
  element("own-goal-field").hidden = goalMenu.value !== "own";
  say(solvable ? "Click or drag a tile, or use the arrow keys." : `This cannot be solved: ${explain(answer)}.`, !solvable);
}

function scramble() {
  // A goal that is written in rows has its own size.
  return load("scramble", { size: chosenGoal().includes("/") ? undefined : chosenSize(), goal: chosenGoal(), difficulty: find("difficulty", HTMLSelectElement).value });
}

async function loadAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [board, size, goal] = ["board", "size", "goal"].map((key) => address.get(key) ?? undefined);
  await (board === undefined ? scramble() : load("check", { board, size, goal }));
}

let addressTimer = 0;
game.addEventListener("shown", () => {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(question(game.position))}`), ADDRESS_DELAY);
});
game.addEventListener("arranged", () => load("check", question(game.position)));
window.addEventListener("hashchange", () => {
  clearTimeout(addressTimer);
  loadAddress();
});

goalMenu.addEventListener("change", () => {
  element("own-goal-field").hidden = goalMenu.value !== "own";
  if (goalMenu.value !== "own") load("check", { ...question(game.position), goal: goalMenu.value });
});

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

onSubmit("new", scramble);
onSubmit("enter", () => {
  // A flat list that is not square takes its shape from the width and height above.
  const pasted = { board: find("pasted", HTMLTextAreaElement).value, default_goal: chosenGoal() };
  load("check", pasted, { ...pasted, size: chosenSize() });
});

const varied = find("varied", HTMLSelectElement);
varied.addEventListener("change", () => (input("values").value = varied.selectedOptions[0].dataset.values ?? ""));
onSubmit("experiment", () => {
  const values = input("values").value.split(/[\s,]+/).filter(Boolean);
  const options = { [varied.value]: values, when_stuck: varied.value === "history" ? "forget" : null };
  element("report").replaceChildren();
  say("Running…", false, "lab-message");
  const work = async (/** @type {AbortSignal} */ signal) => {
    const { html } = await ask("experiment", { size: input("lab-size").value, trials: input("trials").valueAsNumber, options }, signal);
    const frame = Object.assign(document.createElement("iframe"), { title: "The report", srcdoc: html });
    frame.setAttribute("sandbox", "");
    element("report").replaceChildren(frame);
    say("Done. The report is below.", false, "lab-message");
  };
  experimenting.run(work, (message) => say(`${message}.`, true, "lab-message"));
});

const tabs = [...document.querySelectorAll("nav button")];
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    for (const other of tabs) {
      element(other.getAttribute("data-view") ?? "").hidden = other !== tab;
      other.ariaCurrent = other === tab ? "page" : null;
    }
    if (element("watch").hidden) watch.pause();
    else watch.reset();
  });
}

await loadAddress();
