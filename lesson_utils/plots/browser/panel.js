// One panel: a title, a canvas for the backdrop under one for the layers, handles and a legend.

class PanelView {
  handles = new Map();

  constructor(camera, report, redraw) {
    const solid = camera !== null;
    Object.assign(this, { solid, camera, firstCamera: camera, report, redraw });
    this.title = element("div", "lsq-title");
    this.names = [element("div", "lsq-x-name"), element("div", "lsq-y-name")];
    this.canvases = [element("canvas"), element("canvas")];
    this.area = element("div", "lsq-area");
    this.plot = element("div", "lsq-plot", ...this.canvases, this.area);
    this.legend = element("div", "lsq-legend");
    if (!solid) this.plot.prepend(this.names[1]);
    const under = solid ? element("div", "lsq-hint", "Drag to turn the view.") : this.names[0];
    const parts = [this.title, this.plot, under, this.legend];
    this.node = element("div", `lsq-panel ${solid ? "lsq-solid" : "lsq-flat"}`, ...parts);
    this.node.role = "group";
    if (solid) this.allowTurning();
    else this.allowAdding();
  }

  allowTurning() {
    let last;
    const turn = (right, up) =>
      this.look([this.camera[0] - right, clamp(this.camera[1] - up, 0, 85)]);
    onDrag(this.area, {
      press: (event) => {
        last = event;
        this.area.focus({ preventScroll: true });
      },
      move: (event) => {
        turn((event.clientX - last.clientX) / 2, (last.clientY - event.clientY) / 2);
        last = event;
      },
    });
    onArrows(this.area, ([right, up]) => turn(5 * right, 5 * up));
    this.area.addEventListener("mousedown", keepFromNotebook);
    setAttributes(this.area, {
      tabindex: 0,
      role: "application",
      "aria-label": "A view in three dimensions. Drag it or use the arrow keys to turn it.",
    });
  }

  allowAdding() {
    this.area.addEventListener("dblclick", (event) => {
      const editable = [...this.handles.values()].some(({ handle }) => handle.kind === "point");
      if (!editable || event.target.matches(".lsq-point, .lsq-grip")) return;
      this.report({ action: "add", at: fractionsAt(event, this.area) });
    });
  }

  look(camera) {
    this.camera = camera;
    this.drawn = null;
    this.redraw();
  }

  /** Change the text and the handles. */
  write(backdrop, foreground, theme) {
    const { title, axes } = backdrop;
    setText(this.title, title);
    this.names.forEach((node, i) => setText(node, axes[i].title));
    const against = `${axes.at(-1).title} against ${axes[0].title}`;
    setAttributes(this.node, { "aria-label": title || against });
    this.node.style.setProperty("--letters", Math.max(3, ...axes[1].labels.map((s) => s.length)));
    this.node.style.setProperty("--name-rows", Math.min(4, Math.ceil(axes[1].title.length / 27)));
    this.writeLegend([...backdrop.layers, ...foreground.layers], theme);
    if (this.report) this.placeHandles(foreground.handles);
  }

  writeLegend(layers, theme) {
    const listed = layers.filter((layer) => layer.label && layer.kind !== "text");
    const key = JSON.stringify([theme, listed.map((layer) => [layer.label, layer.style])]);
    if (key === this.legendKey) return;
    this.legendKey = key;
    const entries = listed.map((layer) => element("span", "", swatch(layer, theme), layer.label));
    this.legend.replaceChildren(...entries);
  }

  placeHandles(handles) {
    for (const [name, view] of this.handles) {
      if (handles.some((handle) => handle.name === name)) continue;
      // The keyboard's user keeps a place in the panel when their point goes.
      if (view.node === document.activeElement) view.node.previousSibling?.focus();
      view.node.remove();
      this.handles.delete(name);
    }
    for (const handle of handles) {
      if (!this.handles.has(handle.name)) {
        this.handles.set(handle.name, new HandleView(this.area, handle, this.report));
      }
      this.handles.get(handle.name).update(handle);
    }
  }

  measure() {
    const [outer, inner] = [this.plot, this.area].map((node) => node.getBoundingClientRect());
    const { width, height } = inner;
    this.size = [outer.width, outer.height];
    this.rectangle = { left: inner.left - outer.left, top: inner.top - outer.top, width, height };
    this.drawn = null;
  }

  draw(backdrop, foreground, theme) {
    if (!this.size?.[0]) return;
    const area = this.rectangle;
    const place = this.solid ? solidPlace(area, this.camera, backdrop.bare) : flatPlace(area);
    const paint = (pen, layers) => {
      if (!this.solid) clipTo(pen, area);
      for (const layer of layers) drawLayer(pen, layer, place);
    };
    if (this.drawn !== backdrop) {
      const pen = penFor(this.canvases[0], ...this.size, theme);
      if (!this.solid) drawFlatAxes(pen, backdrop.axes, area);
      else if (!backdrop.bare) drawSolidAxes(pen, backdrop.axes, place);
      paint(pen, backdrop.layers);
      this.drawn = backdrop;
    }
    paint(penFor(this.canvases[1], ...this.size, theme), foreground.layers);
  }
}
