// Scrolls to what a cell shows after Shift+Enter. JupyterLab follows the selection, which has moved
// on by then, so on a short screen feedback and explorers would appear out of sight.

let watcher = null;

function follow(cell) {
  let height = cell.node.offsetHeight;
  watcher = new ResizeObserver(() => {
    if (cell.node.offsetHeight > height) cell.node.scrollIntoView({ block: "nearest" });
    height = cell.node.offsetHeight;
  });
  watcher.observe(cell.node);
}

// Whatever the learner does next, the page is theirs again.
for (const type of ["keydown", "pointerdown", "wheel"]) {
  const listener = (event) => {
    watcher?.disconnect();
    const cell = window.jupyterapp?.shell.currentWidget?.content?.activeCell;
    if (event.key === "Enter" && event.shiftKey && cell?.model.type === "code") follow(cell);
  };
  window.addEventListener(type, listener, { capture: true, passive: true });
}
