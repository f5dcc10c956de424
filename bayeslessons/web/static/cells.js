// Make a page's cells live: editors, their buttons, and their results.
import { bringToLife } from "./explorer.js";
import { make, settings, typeset } from "./page.js";
import * as python from "./python.js";

const sources = [...(settings.sources ?? [])]; // each cell as it was last run
const cells = new Map();
const MOST_BYTES = 50e6;
const NOT_RUN = "Your edit is kept, but the results below are from our version. Press Run, or choose your file again if you had one.";
let hasOwnFile = false;

class Cell {
  constructor(element, keeper) {
    Object.assign(this, { element, keeper, index: +element.dataset.cell, key: element.dataset.key });
    this.output = element.querySelector(".bl-output");
    this.isAnswer = element.matches(".bl-answer");
    this.boxed = element.matches(".bl-boxed");
    this.original = this.boxed ? "" : sources[this.index];
    this.saved = keeper.cell(this.key);
    this.text = this.saved?.code ?? this.original;
    if (this.saved?.ran && !this.isAnswer) sources[this.index] = this.text;
    element.classList.toggle("bl-done", keeper.isDone(this.key));
    if (this.text != this.original) element.querySelector(".bl-fold")?.setAttribute("open", "");
    if (this.text != sources[this.index] && !this.isAnswer) this.output.prepend(make("p", { className: "bl-error", textContent: NOT_RUN }));
    this.enliven();
  }

  enliven() {
    for (const code of this.element.querySelectorAll("details pre")) code.tabIndex = 0; // it may scroll
    const form = this.output.querySelector(".bl-explorer");
    if (form) bringToLife(form, this.index, sources, (reply) => this.show(reply));
  }

  dim(stale) {
    this.output.classList.toggle("bl-stale", stale);
  }

  show({ html, text, failed }) {
    const saved = failed ? [...this.output.querySelectorAll("img")] : []; // which a browser cannot draw again
    this.output.innerHTML = html;
    this.output.append(...saved);
    this.dim(false);
    for (const link of this.output.querySelectorAll("a[href$='.ipynb']")) link.href = link.href.replace(/ipynb$/, "html");
    Object.assign(this.output.dataset, { text: text ?? "", state: failed ? "failed" : "ran" });
    this.enliven();
    typeset(this.output);
  }

  addEditor(edit) {
    const button = (textContent, onclick, className = "") => make("button", { type: "button", textContent, onclick, className });
    const box = this.element.querySelector(".bl-source");
    const undo = button("Restore", () => (this.write(this.original), this.run()));
    const changed = (text) => {
      this.text = text;
      undo.hidden = text == this.original || this.isAnswer;
      this.keeper.keep(this.key, text == this.original ? null : { code: text });
    };
    this.write = edit(box, this.text, {
      label: this.isAnswer ? "Your answer" : `Code of cell ${this.index + 1}`,
      hint: this.boxed && "Your answer, or Python",
      enterRuns: this.boxed,
      run: () => this.run(),
      changed,
    });
    undo.hidden = this.text == this.original || this.isAnswer;
    const buttons = make("div", { className: "bl-buttons" });
    buttons.append(button(this.isAnswer ? "Check" : "Run", () => this.run(), "bl-run"), undo);
    box.after(buttons);
    if (/^\w+ = practice_file\(\)/m.test(this.original)) buttons.after(this.filePicker());
    if (this.isAnswer) this.output.role = "status";
    const options = cells.get(this.index - 1)?.output.querySelectorAll(":scope > ul > li > strong:first-child") ?? [];
    const letters = [...options].map((option) => option.textContent.match(/^([a-z])\.$/)?.[1]);
    if (this.boxed && letters.length && letters.every(Boolean)) {
      const choices = this.element.appendChild(make("div", { className: "bl-choices" }));
      choices.append(...letters.map((letter) => button(letter, () => (this.write(letter), this.run()))));
    }
  }

  filePicker() {
    const label = make("label", { className: "bl-file", textContent: "Use your own file (it is sent nowhere): " });
    const input = label.appendChild(make("input", { type: "file" }));
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      if (file.size > MOST_BYTES) return this.show({ html: '<pre class="bl-error">That file is over the limit of 50 MB.</pre>', failed: true });
      await python.give(file);
      hasOwnFile = true;
      this.write(this.text.replace(/^(\w+ = )(practice_file\(\)|".*?(?<!\\)")/m, (_, start) => start + JSON.stringify(file.name)));
      this.run();
    };
    return label;
  }

  async refresh() {
    this.output.dataset.state = "running";
    const typed = this.boxed ? this.text : null;
    // An answer is marked in a copy of the lesson, so that it can spoil no other cell.
    const given = sources.map((source, index) => (index == this.index && this.isAnswer && !this.boxed ? this.text : source));
    const reply = await python.ask({ do: "run", cell: this.index, sources: given, typed });
    this.show(reply);
    return reply;
  }

  async run() {
    if (this.output.dataset.state == "running") return;
    if (this.boxed && !this.text.trim()) return this.show({ html: "<p>Type your answer in the box first.</p>" });
    const before = [...sources];
    if (!this.isAnswer) sources[this.index] = this.text;
    const reply = await this.refresh();
    if (reply.stopped) return void (sources[this.index] = before[this.index]);
    if (reply.right) this.keeper.finish(this.key), this.element.classList.add("bl-done");
    if (this.isAnswer) return;
    // A file is gone after a reload, so nothing that may rest on one is run again then.
    if (this.text != this.original) this.keeper.keep(this.key, { code: this.text, ran: !hasOwnFile });
    await follow(before, this);
  }
}

// Bring up to date every result that rests on a cell which has changed.
async function follow(before, except) {
  const first = before.findIndex((source, index) => source != sources[index]);
  if (first < 0) return;
  // After a reload, any later result may be stale, until Python has started and says which are.
  const doubted = except ? [] : [...cells.values()].filter(({ index, element }) => index >= first && element.matches(".bl-code"));
  for (const cell of doubted) cell.dim(true);
  const changed = await python.ask({ do: "changed", before, after: sources });
  const stale = [...cells.values()].filter((cell) => cell != except && changed.includes?.(cell.index));
  for (const cell of [...doubted, ...stale]) cell.dim(stale.includes(cell));
  for (const cell of stale) {
    if (cell.isAnswer) cell.output.replaceChildren();
    else if ((await cell.refresh()).stopped) return;
  }
}

// The keeper remembers what the learner types, and which exercises are done.
export async function start(keeper) {
  const elements = [...document.querySelectorAll(".bl-cell")];
  if (!elements.length) return;
  python.start();
  for (const element of elements) cells.set(+element.dataset.cell, new Cell(element, keeper));
  follow(settings.sources);
  const editable = [...cells.values()].filter(({ element }) => !element.matches(".bl-question, .bl-front *"));
  if (!editable.length) return;
  const failed = () => python.say("The editor could not be downloaded.", "Try again", () => location.reload());
  const { edit } = await import("./editor.js").catch(failed);
  for (const cell of editable) cell.addEditor(edit);
}
