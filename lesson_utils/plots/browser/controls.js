// An explorer's sliders and buttons. They report input, and show what Python answers.

class SliderView {
  constructor(field, reporter) {
    const report = (action, details) => reporter.report({ action, slider: field, ...details });
    this.name = element("span");
    this.range = Object.assign(element("input"), { type: "range", min: 0 });
    this.box = Object.assign(element("input"), { type: "text", spellcheck: false });
    this.node = element("div", "lsq-slider", this.name, this.range, this.box);
    this.reporter = reporter;

    const { range, box } = this;
    range.addEventListener("input", () => report("slide", { at: range.value / range.max }));
    onArrows(range, ([right, up]) => report("nudge", { by: right + up }));
    onKeys(range, ["Home", "End", "PageUp", "PageDown"]);
    box.addEventListener("input", () => (this.typing = true));
    box.addEventListener("blur", () => (this.typing = false));
    box.addEventListener("change", () => {
      this.typing = false;
      report("type", { text: box.value });
    });
    onKeys(box, ["Enter"]);
  }

  update({ label, steps, at, text }) {
    setText(this.name, label);
    setAttributes(this.range, { max: steps, "aria-label": label, "aria-valuetext": text });
    setAttributes(this.box, { "aria-label": `Value of ${label}` });
    const step = Math.round(at * steps);
    // An answer to an earlier report would pull the knob back from under the pointer.
    const sliding = this.reporter.awaits("slide");
    if (!sliding && this.range.valueAsNumber !== step) this.range.value = step;
    if (!this.typing && this.box.value !== text) this.box.value = text;
  }
}

class ControlsView {
  sliders = [];

  constructor(reporter) {
    this.reporter = reporter;
    this.buttons = element("div", "lsq-buttons");
    this.node = element("div", "lsq-controls", this.buttons);
  }

  update({ sliders, buttons }) {
    for (const { field } of sliders.slice(this.sliders.length)) {
      this.sliders.push(new SliderView(field, this.reporter));
      this.buttons.before(this.sliders.at(-1).node);
    }
    sliders.forEach((slider, i) => this.sliders[i].update(slider));
    resize(this.buttons, buttons.length, (index) => this.button(index));
    buttons.forEach((label, i) => setText(this.buttons.children[i], label));
  }

  button(index) {
    const node = element("button");
    node.addEventListener("click", () => this.reporter.report({ action: "click", button: index }));
    onKeys(node, ["Enter", " "]);
    return node;
  }
}
