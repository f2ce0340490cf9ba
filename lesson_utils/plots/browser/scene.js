// The widget: the panels of a scene, with its numbers as text. Python computes everything shown.

class SceneView {
  panels = [];

  constructor(model, host) {
    this.model = model;
    this.reporter = new Reporter(model);
    this.readouts = element("div", "lsq-readouts");
    this.remark = element("p", "lsq-remark");
    this.notes = element("p", "lsq-notes");
    this.error = element("p", "lsq-error");
    this.error.role = "alert";
    const status = element("div", "", this.readouts, this.remark);
    status.role = "status";
    this.words = element("div", "lsq-words", status, this.error, this.notes);
    this.node = element("div", "lsq-scene tex2jax_ignore mathjax_ignore", this.words);
    this.node.style.setProperty("--lsq-aspect", ASPECT);
    host.classList.add("lsq-host");
    host.append(this.node);
    this.sizes = new ResizeObserver(() => this.refresh());
    this.readBackdrop();
    this.readForeground();
  }

  readBackdrop() {
    this.backdrops = JSON.parse(this.model.get("backdrop"));
    for (const backdrop of this.backdrops.slice(this.panels.length)) this.addPanel(backdrop);
    this.redraw();
  }

  readForeground() {
    this.foreground = JSON.parse(this.model.get("foreground"));
    this.reporter.answered(this.foreground.answered);
    this.redraw();
  }

  addPanel(backdrop) {
    const index = this.panels.length;
    const report = (event) => this.reporter.report({ ...event, panel: index });
    const panel = new PanelView(backdrop.camera, report, () => this.redraw());
    this.panels.push(panel);
    this.words.before(panel.node);
    this.node.dataset.panels = this.panels.length;
    this.sizes.observe(panel.area);
  }

  /** Draw once, just before the next frame, however many changes arrive until then. */
  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.theme) this.draw();
    });
  }

  /** Draw everything now, because the size or the theme has changed. */
  refresh() {
    if (!this.node.isConnected) return;
    this.theme = themeOf(this.node);
    this.node.style.setProperty("--lsq-blue", colourOf("blue", this.theme));
    this.node.style.setProperty("--lsq-red", colourOf("red", this.theme));
    for (const panel of this.panels) panel.measure();
    this.draw();
  }

  draw() {
    const { panels, readouts, remark, notes, error } = this.foreground;
    this.panels.forEach((panel, i) => {
      panel.write(this.backdrops[i], panels[i], this.theme);
      panel.draw(this.backdrops[i], panels[i], this.theme);
    });
    this.writeReadouts(readouts);
    setText(this.remark, remark);
    setText(this.notes, notes);
    setText(this.error, error);
  }

  writeReadouts(readouts) {
    const rows = this.readouts.children;
    while (rows.length > readouts.length) this.readouts.lastChild.remove();
    while (rows.length < readouts.length) {
      this.readouts.append(
        element("div", "", element("div", "lsq-name"), element("div", "lsq-value")),
      );
    }
    readouts.forEach((texts, i) =>
      texts.forEach((words, j) => setText(rows[i].children[j], words)),
    );
  }

  /** Keep the sliders beside this view usable. They may be rendered after it. */
  watchSliders(observer) {
    const explorer = this.node.closest(".lsq-explorer");
    if (!explorer) return;
    mendSliders(explorer);
    observer.observe(explorer.firstChild, { childList: true, subtree: true });
  }
}

function render({ model, el }) {
  const view = new SceneView(model, el);
  model.on("change:backdrop", () => view.readBackdrop());
  model.on("change:foreground", () => view.readForeground());
  model.on("msg:custom", () => view.panels.forEach((panel) => panel.look(panel.firstCamera)));

  const sliders = new MutationObserver(() => view.watchSliders(sliders));
  const arrival = new ResizeObserver(() => view.watchSliders(sliders));
  arrival.observe(el);

  // Notebook programs announce a new theme in the attributes of the page's body.
  const themes = new MutationObserver(() => view.refresh());
  themes.observe(document.body, { attributes: true });
  // Zooming, or moving to another screen, changes the density without changing the size.
  const listeners = new AbortController();
  window.addEventListener("resize", () => view.refresh(), { signal: listeners.signal });

  return () => {
    listeners.abort();
    for (const observer of [sliders, arrival, themes, view.sizes]) observer.disconnect();
  };
}

export default { render };
