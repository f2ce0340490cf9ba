// A scene in the page: its panels, and its numbers as text. Python computes everything shown.

class SceneView {
  panels = [];

  /** With a reporter the scene has handles and controls. Without one it is a figure. */
  constructor(host, reporter = null) {
    this.reporter = reporter;
    this.readouts = element("div", "lsq-readouts");
    this.remark = element("p", "lsq-remark");
    this.notes = element("p", "lsq-notes");
    this.error = element("p", "lsq-error");
    const status = element("div", "lsq-status", this.readouts, this.remark);
    this.words = element("div", "lsq-words", status, this.error, this.notes);
    if (reporter) {
      [status.role, this.error.role] = ["status", "alert"];
      this.controls = new ControlsView(reporter);
      this.words.prepend(this.controls.node);
    }
    this.node = element("div", "lsq-scene tex2jax_ignore mathjax_ignore", this.words);
    this.node.style.setProperty("--lsq-aspect", ASPECT);
    host.classList.add("lsq-host", reporter ? "lsq-explorer" : "lsq-figure");
    host.replaceChildren(this.node);

    this.sizes = new ResizeObserver(() => this.refresh());
    // Notebook programs announce a new theme in the attributes of the page's body.
    this.themes = new MutationObserver(() => this.refresh());
    this.themes.observe(document.body, { attributes: true });
    // Zooming, or moving to another screen, changes the density without changing the size.
    this.listeners = new AbortController();
    window.addEventListener("resize", () => this.refresh(), { signal: this.listeners.signal });
  }

  close() {
    this.listeners.abort();
    this.sizes.disconnect();
    this.themes.disconnect();
  }

  setBackdrops(backdrops) {
    this.backdrops = backdrops;
    for (const backdrop of backdrops.slice(this.panels.length)) this.addPanel(backdrop);
    this.redraw();
  }

  setForeground(foreground) {
    this.foreground = foreground;
    this.reporter?.answered(foreground.answered);
    this.redraw();
  }

  addPanel(backdrop) {
    const index = this.panels.length;
    const report = this.reporter && ((event) => this.reporter.report({ ...event, panel: index }));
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
    // The words come first, since the room that they take sets the size of the plots.
    this.write();
    for (const panel of this.panels) panel.measure();
    this.draw();
  }

  draw() {
    this.write();
    const { panels } = this.foreground;
    this.panels.forEach((panel, i) => panel.draw(this.backdrops[i], panels[i], this.theme));
  }

  write() {
    const { panels, readouts, remark, notes, error = "" } = this.foreground;
    this.panels.forEach((panel, i) => panel.write(this.backdrops[i], panels[i], this.theme));
    this.controls?.update(this.foreground);
    resize(this.readouts, readouts.length, () =>
      element("div", "", element("div", "lsq-name"), element("div", "lsq-value")),
    );
    readouts.forEach((texts, i) =>
      texts.forEach((words, j) => setText(this.readouts.children[i].children[j], words)),
    );
    setText(this.remark, remark);
    setText(this.notes, notes);
    setText(this.error, error);
  }
}

/** An explorer, as anywidget renders it. */
function renderExplorer({ model, el }) {
  const stopped = element("p", "lsq-stopped", `Python has stopped or restarted. ${HOW_TO_WAKE}`);
  stopped.role = "alert";
  // A restart is announced. After a shutdown, the first sign is that a report cannot be sent.
  model.on("comm_live_update", () => el.prepend(stopped));
  model.on("change:foreground", () => stopped.remove());
  const send = (event) => {
    try {
      model.send(event);
    } catch {
      el.prepend(stopped);
    }
  };
  const view = new SceneView(el, new Reporter(send));
  moveOnWithShiftEnter(el);
  const readBackdrops = () => view.setBackdrops(JSON.parse(model.get("backdrop")));
  const readForeground = () => view.setForeground(JSON.parse(model.get("foreground")));
  readBackdrops();
  readForeground();
  model.on("change:backdrop", readBackdrops);
  model.on("change:foreground", readForeground);
  model.on("msg:custom", () => view.panels.forEach((panel) => panel.look(panel.firstCamera)));
  return () => view.close();
}

/** A figure, in place of the host's text, which becomes its text alternative. */
function drawFigure(host, backdrops, foreground, columns) {
  setAttributes(host, { role: "figure", "aria-label": host.textContent });
  const view = new SceneView(host);
  view.node.dataset.columns = columns;
  view.setBackdrops(backdrops);
  view.setForeground(foreground);
}
