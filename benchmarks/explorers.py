"""Time explore_surface in real JupyterLab, beside the same picture from interact and from ipympl.

All three draw the same scene from the same kind of slider. matplotlib draws it at one pixel to a
pixel of the page, and ipympl redraws only the layers that move. A probe in the page looks at the
picture's pixels after every frame. The first picture is timed in a fresh tab and kernel, imports
included; the rest, with everything loaded.
"""

import statistics
import tempfile

from tests.browser.lab import Lab, chromium, serve

SIZES = 10, 1000
FRESH_KERNELS, PRESSES, DRAG_SECONDS = 2, 9, 1.5

SET_UP = """
import io
from dataclasses import replace
from IPython.display import Image, display
from lesson_utils.plots import explore_surface

def sample(n):
    import numpy as np
    x = np.linspace(0, 4, n)
    return np.column_stack([x, 1.5 * x + 4 + np.random.default_rng(0).normal(0, 1.5, n)])

def slider_for(state):
    import ipywidgets
    axis = state.land.box[0]
    return ipywidgets.FloatSlider(state.m, min=axis.low, max=axis.high, step=axis.step)

def with_interact(points):
    import ipywidgets
    from lesson_utils.plots import drawing
    state = explore_surface(points).state
    def show(m):
        file = io.BytesIO()
        drawing.draw(replace(state, m=m).scene(), 2).savefig(file, dpi=72)
        display(Image(file.getvalue()))
    ipywidgets.interact(show, m=slider_for(state))

def with_ipympl(points):
    import ipywidgets
    from ipympl.backend_nbagg import Canvas, FigureManager
    from lesson_utils.plots import drawing
    state = explore_surface(points).state
    figure, slider = drawing.draw(state.scene(), 2), slider_for(state)
    figure.set_dpi(72)
    FigureManager(Canvas(figure), 1)
    def move(change):
        for axes, panel in zip(figure.axes, replace(state, m=change.new).scene().panels):
            first = 3 + len(panel.backdrop)
            for artist in [a for a in (*axes.lines, *axes.collections) if a.zorder >= first]:
                artist.remove()
            for order, layer in enumerate(panel.layers, first):
                drawing.draw_layer(axes, layer, panel.fractions(layer.shapes), order)
        figure.canvas.draw_idle()
    slider.observe(move, "value")
    return ipywidgets.VBox([slider, figure.canvas])
"""
# Each way's call, and the element that shows its moving line.
WAYS = {
    "explore_surface": ("explore_surface", ".lsq-flat .lsq-plot canvas + canvas"),
    "interact": ("with_interact", ".widget-output img"),
    "ipympl": ("with_ipympl", ".jupyter-matplotlib-canvas-div canvas"),
}
SLIDER = ".lsq-slider [type=range], .noUi-handle"
SURFACE = ".lsq-solid .lsq-plot canvas"

PROBE = """selector => {
  const small = new OffscreenCanvas(160, 120).getContext("2d", { willReadFrequently: true });
  const probe = (window.probe = { changes: [], blanks: 0, pressed: 0 });
  addEventListener("keydown", (event) => (probe.pressed = event.timeStamp), true);
  let last = null;
  const look = () => {
    const picture = document.querySelector(selector);
    small.reset();
    if (picture?.width && picture.complete !== false) small.drawImage(picture, 0, 0, 160, 120);
    const pixels = new Uint32Array(small.getImageData(0, 0, 160, 120).data.buffer);
    if (pixels.every((pixel) => pixel === pixels[0])) return void (probe.blanks += last !== null);
    const hash = pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
    if (hash !== last) probe.changes.push(performance.now());
    last = hash;
  };
  // A message posted during a frame is handled just after that frame is painted.
  const channel = new MessageChannel();
  channel.port1.onmessage = look;
  const watch = () => {
    if (window.probe !== probe) return;
    channel.port2.postMessage(0);
    requestAnimationFrame(watch);
  };
  watch();
  return performance.now();
}"""
# A pointer that is already down goes to and fro, moving once a frame as a real mouse does.
SWEEP = """async ([target, x, y, across, down, seconds]) => {
  const start = performance.now();
  for (let frame = 0; performance.now() - start < 1000 * seconds; frame++) {
    const share = Math.abs((frame % 24) - 12) / 12 - 1;
    const [clientX, clientY] = [x - share * across, y - share * down];
    const options = { clientX, clientY, pointerId: 1, buttons: 1, bubbles: true };
    target.dispatchEvent(new PointerEvent("pointermove", options));
    target.dispatchEvent(new MouseEvent("mousemove", options));
    // A native slider ignores a made-up pointer, so it is moved as far directly.
    if (target.type === "range") {
      target.value = target.max * (0.5 - (share * across) / target.clientWidth);
      target.dispatchEvent(new Event("input"));
    }
    await new Promise(requestAnimationFrame);
  }
  return probe.changes.filter((time) => time > start).length / seconds;
}"""


def first_paint(lab, source, picture):
    """Milliseconds from running the cell to the first pixels of its picture."""
    lab.run_cell(1, "None")
    start = lab.page.evaluate(PROBE, picture)
    lab.run_cell(1, source)
    lab.page.wait_for_function("probe.changes.length")
    elapsed = lab.page.evaluate("probe.changes[0]") - start
    settle(lab.page)
    return elapsed


def settle(page):
    page.wait_for_function("performance.now() - probe.changes.at(-1) > 400", polling=100)


def latency(page):
    """The median milliseconds from an arrow key on the slider for m to changed pixels."""
    page.locator(SLIDER).first.focus()
    times = []
    for _ in range(PRESSES):
        seen = page.evaluate("probe.changes.length")
        page.keyboard.press("ArrowRight")
        page.wait_for_function(f"probe.changes.length > {seen}", polling=50)
        times.append(page.evaluate(f"probe.changes[{seen}] - probe.pressed"))
        page.wait_for_timeout(100)
    return statistics.median(times)


def frame_rate(page, selector, across, down):
    """Changed pictures a second while this element is dragged."""
    target = page.locator(selector).first
    target.hover()
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    rate = page.evaluate(SWEEP, [target.element_handle(), x, y, across, down, DRAG_SECONDS])
    page.mouse.up()
    settle(page)
    return rate


def measure(lab, size, way):
    call, picture = WAYS[way]
    page = lab.page
    row = {"paint": first_paint(lab, f"{call}(sample({size}))", picture)}
    row["key"] = latency(page)
    row["slider"] = frame_rate(page, SLIDER, -60, 0)
    if way == "explore_surface":
        row["line"] = frame_rate(page, "[data-handle=right]", 0, -40)
        row["point"] = frame_rate(page, ".lsq-point >> nth=-1", 0, -40)
    row["blanks"] = page.evaluate("probe.blanks")
    if way == "explore_surface":
        page.evaluate(PROBE, SURFACE)
        row["turn"] = frame_rate(page, ".lsq-solid .lsq-area", 90, 0)
        row["blanks"] += page.evaluate("probe.blanks")
    return row


def print_table(rows):
    print(
        "| Points | Way | Paint (ms) | Key to pixels (ms) | Times as long "
        "| Slider (frames/s) | Line (frames/s) | Point (frames/s) | Rotating (frames/s) "
        "| Blank frames |"
    )
    print("|--:|---|" + "--:|" * 8)
    for (size, way), row in rows.items():
        ratio = row["key"] / rows[size, "explore_surface"]["key"]
        rates = [f"{row[k]:.1f}" if k in row else "" for k in ("slider", "line", "point", "turn")]
        cells = [f"{size:,}", way, f"{row['paint']:.0f}", f"{row['key']:.0f}", f"{ratio:.1f}"]
        print("|", " | ".join([*cells, *rates, str(row["blanks"])]), "|")


def fresh_lab(browser, server):
    lab = Lab(browser.new_page(viewport={"width": 900, "height": 1000}), server)
    lab.run_cells(SET_UP, "None")
    # Out of sight, the long first cell costs the page nothing and leaves room for the picture.
    lab.page.add_style_tag(content=".jp-Cell:first-child { display: none }")
    return lab


def first_picture(browser, server, way):
    lab, (call, picture) = fresh_lab(browser, server), WAYS[way]
    elapsed = first_paint(lab, f"{call}(sample(10))", picture)
    lab.close()
    return elapsed


def main():
    rivals = "explore_surface", "interact"
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, serve(folder) as server:
        lab = fresh_lab(browser, server)
        for call, picture in WAYS.values():
            first_paint(lab, f"{call}(sample(10))", picture)
        rows = {(size, way): measure(lab, size, way) for size in SIZES for way in WAYS}
        lab.close()
        cold = [
            [first_picture(browser, server, way) for way in rivals] for _ in range(FRESH_KERNELS)
        ]
    print_table(rows)
    medians = map(statistics.median, zip(*cold, strict=True))
    times = ", ".join(f"`{way}` {ms:.0f}" for way, ms in zip(rivals, medians, strict=True))
    print(f"\nFirst picture in a fresh kernel, imports included (ms): {times}")


if __name__ == "__main__":
    main()
