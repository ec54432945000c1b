"use strict";
// Each step is [question, [step for yes, step for no], cards]. Only a last step lists cards.
const byId = (id) => document.getElementById(id);
const steps = JSON.parse(byId("steps").textContent);
const cards = [...byId("cards").children];
let path = [0]; // The steps that have been visited. The last is on the screen.

// Return the cards that a step can still lead to, in board order.
function candidates(start) {
  const found = new Set();
  const waiting = [start];
  while (waiting.length) {
    const [, children, ends] = steps[waiting.pop()];
    waiting.push(...children);
    ends.forEach((card) => found.add(card));
  }
  return found;
}

function show() {
  const step = path[path.length - 1];
  const [question, children, ends] = steps[step];
  const left = candidates(step);
  const isOver = children.length === 0;
  const result = ends.length === 1 ? `It is ${cards[ends[0]].textContent}.` : "It is one of these.";
  byId("progress").textContent = isOver ? "Result" : `Question ${path.length}`;
  byId("question").textContent = isOver ? result : question;
  byId("answers").classList.toggle("over", isOver);
  byId("yes").disabled = byId("no").disabled = isOver;
  byId("back").disabled = byId("restart").disabled = path.length === 1;
  const remark = isOver && left.size > 1 ? ", which this key cannot tell apart" : "";
  byId("count").textContent = `${left.size} candidate${left.size === 1 ? "" : "s"}${remark}`;
  cards.forEach((card, index) => (card.hidden = !left.has(index)));
  byId("history").replaceChildren(
    ...path.slice(1).map((next, index) => {
      const [asked, [yes]] = steps[path[index]];
      const item = document.createElement("li");
      item.textContent = `${asked} ${next === yes ? "Yes" : "No"}.`;
      return item;
    }),
  );
}

function onClick(id, nextPath) {
  byId(id).addEventListener("click", () => {
    path = nextPath();
    show();
  });
}

const after = (branch) => [...path, steps[path[path.length - 1]][1][branch]];
onClick("yes", () => after(0));
onClick("no", () => after(1));
onClick("back", () => path.slice(0, -1));
onClick("restart", () => [0]);
show();
