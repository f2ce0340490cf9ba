// Turns the mouse, touch and keyboard into reports for Python, which decides what they mean.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
// Waiting for each answer would leave the connection idle; never waiting would build a backlog.
const MOST_UNANSWERED = 2;

/** Sends reports in order. A drag or slide that has not yet been sent is replaced by the next. */
class Reporter {
  waiting = [];
  unanswered = [];

  constructor(send) {
    this.send = send;
  }

  report(event) {
    const repeats = event.action === this.waiting.at(-1)?.action;
    if (repeats && ["drag", "slide"].includes(event.action)) this.waiting.pop();
    this.waiting.push(event);
    this.flush();
  }

  /** Whether Python has yet to answer a report of this action. */
  awaits(action) {
    return this.unanswered.some((event) => event.action === action);
  }

  answered(time) {
    this.unanswered = this.unanswered.filter((event) => event.time > time);
    this.flush();
  }

  flush() {
    while (this.waiting.length && this.unanswered.length < MOST_UNANSWERED) {
      this.unanswered.push({ ...this.waiting.shift(), time: Date.now() });
      this.send(this.unanswered.at(-1));
    }
  }
}

/** Call `move` for each position of a pointer that went down on the target, and then `release`. */
function onDrag(target, { press = () => {}, move, release = () => {} }) {
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    target.setPointerCapture(event.pointerId);
    press(event);
  });
  target.addEventListener("pointermove", (event) => {
    if (event.target === target && target.hasPointerCapture(event.pointerId)) move(event);
  });
  target.addEventListener("lostpointercapture", (event) => event.target === target && release());
}

/** Call `nudge` with [right, up] for an arrow key. Shift makes it ten times as far. */
function onArrows(target, nudge) {
  onKeys(target, Object.keys(ARROWS), (event) =>
    nudge(ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1))),
  );
}

/** Take these keys from the notebook, for `act` or else for the browser. It keeps all the rest. */
function onKeys(target, keys, act) {
  target.addEventListener("keydown", (event) => {
    if (!keys.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.shiftKey) return;
    event.stopPropagation();
    if (!act) return;
    event.preventDefault();
    act(event);
  });
}

/** Shift+Enter goes on to the next cell. Running this one again would undo the learner's moves. */
function moveOnWithShiftEnter(target) {
  target.addEventListener("keydown", (event) => {
    const next = target.closest(".jp-Cell")?.nextElementSibling;
    if (event.key !== "Enter" || !event.shiftKey || !next?.matches(".jp-Cell")) return;
    keepFromNotebook(event);
    next.focus();
  });
}

/** Where a pointer is, as fractions of the plot's width and height, kept inside the plot. */
function fractionsAt(event, area, offset = [0, 0]) {
  const { left, bottom, width, height } = area.getBoundingClientRect();
  const fractions = [(event.clientX - left) / width, (bottom - event.clientY) / height];
  return fractions.map((fraction, i) => clamp(fraction + offset[i], 0, 1));
}

/** Something in a flat panel that can be dragged, or focused and moved with the arrow keys. */
class HandleView {
  constructor(area, { name, kind }, report) {
    this.area = area;
    this.report = (action, details) => report({ action, handle: name, ...details });
    this.node = element("div", `lsq-handle lsq-${kind}`);
    Object.assign(this.node, { tabIndex: 0, role: "slider" });
    this.node.dataset.handle = name;
    area.append(this.node);

    // A marker goes to wherever its panel is pressed.
    if (kind === "marker") area.classList.add("lsq-pressable");
    onDrag(kind === "marker" ? area : this.node, {
      press: (event) => this.press(event),
      move: (event) => this.drag(event),
      release: () => this.release(),
    });
    onArrows(this.node, (by) => this.nudge(by));
    if (kind === "point") onKeys(this.node, ["Delete", "Backspace"], () => this.report("remove"));
    // Otherwise JupyterLab would take the focus for the cell.
    (kind === "marker" ? area : this.node).addEventListener("mousedown", keepFromNotebook);
  }

  press(event) {
    this.node.focus({ preventScroll: true });
    this.held = this.handle.kind === "grip";
    // A point or a grip that is caught by its edge does not jump to the pointer.
    const { kind, ends } = this.handle;
    const centred = ["point", "grip"].includes(kind);
    this.offset = fractionsAt(event, this.area).map((at, i) => (centred ? ends[0][i] - at : 0));
    if (kind === "marker") this.drag(event);
  }

  drag(event) {
    const at = fractionsAt(event, this.area, this.offset);
    this.report("drag", { at });
    // A grip follows at once. The others may snap, so they wait for Python.
    if (this.handle.kind === "grip") this.place(at);
  }

  release() {
    this.held = false;
    this.report("release");
    this.update(this.handle);
  }

  nudge([right, up]) {
    // A handle that moves only one way answers to all four keys, as a slider does.
    const free = this.handle.step.every(Boolean);
    this.report("nudge", { by: free ? [right, up] : [right + up, right + up] });
  }

  update(handle) {
    this.handle = handle;
    const [start, end] = handle.ends;
    setAttributes(this.node, {
      "aria-label": handle.label,
      "aria-valuenow": Math.round(100 * clamp(start[handle.step[1] ? 1 : 0], 0, 1)),
      "aria-valuetext": handle.at.map((value) => Number(value.toPrecision(6))).join(", "),
    });
    if (handle.kind === "line") this.cover(start, end);
    else if (!this.held) this.place(start);
  }

  place([x, y]) {
    this.node.style.left = `${100 * clamp(x, 0, 1)}%`;
    this.node.style.top = `${100 * (1 - clamp(y, 0, 1))}%`;
  }

  /** Cut the node, which fills the plot, down to a strip along the line. */
  cover(start, end) {
    const corner = ([x, y], shift) => `${100 * x}% calc(${100 * (1 - y)}% + ${shift}px)`;
    const strip = [corner(start, -12), corner(end, -12), corner(end, 12), corner(start, 12)];
    this.node.style.clipPath = `polygon(${strip})`;
  }
}

function keepFromNotebook(event) {
  event.preventDefault();
  event.stopPropagation();
}
