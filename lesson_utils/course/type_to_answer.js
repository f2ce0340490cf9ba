// Sends what a learner types after Shift+Enter to the answer cell that comes next.

const textOf = (model) => model.sharedModel.getSource();
const isAnswer = (model) => textOf(model).startsWith("%%answer");

// Shift+Enter has moved on before a practice problem's answer cell arrives, so step back to it.
// A learner who has begun to write in the following cell stays there.
function selectInsertedAnswer(cells, { type, newIndex }) {
  const notebook = window.jupyterapp.shell.currentWidget?.content;
  if (type !== "add" || notebook?.model?.cells !== cells || !isAnswer(cells.get(newIndex))) return;
  if (notebook.activeCellIndex !== newIndex + 1) return;
  if (notebook.mode === "edit" && textOf(notebook.activeCell.model)) return;
  notebook.mode = "command";
  notebook.activeCellIndex = newIndex;
  notebook.activeCell.ready.then(() => notebook.activate());
}

// Shift+Enter selects the next cell without entering it, and there letters are JupyterLab's
// shortcuts: "x" cuts the cell, and "m" makes it text. On an answer cell, they start the answer.
window.addEventListener(
  "keydown",
  (event) => {
    const notebook = window.jupyterapp?.shell.currentWidget?.content;
    const cell = notebook?.activeCell;
    // A signal ignores a listener that it already has.
    if (cell) notebook.model.cells.changed.connect(selectInsertedAnswer);
    if (event.target !== cell?.node || notebook.mode !== "command" || !cell.editor) return;
    if (event.ctrlKey || event.metaKey || event.key.length !== 1 || event.key === " ") return;
    if (!isAnswer(cell.model)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    notebook.mode = "edit";
    const { editor } = cell;
    editor.focus();
    editor.setCursorPosition(editor.getPositionAt(textOf(cell.model).length));
    editor.replaceSelection(editor.lineCount > 1 ? event.key : `\n${event.key}`);
  },
  { capture: true },
);
