// Shift+Enter selects the next cell without entering it, and there letters are JupyterLab's
// shortcuts: "x" cuts the cell, and "m" makes it text. On an answer cell, they start the answer.
window.addEventListener(
  "keydown",
  (event) => {
    const notebook = window.jupyterapp?.shell.currentWidget?.content;
    const cell = notebook?.activeCell;
    if (event.target !== cell?.node || notebook.mode !== "command" || !cell.editor) return;
    if (event.ctrlKey || event.metaKey || event.key.length !== 1 || event.key === " ") return;
    if (!cell.model.sharedModel.getSource().startsWith("%%answer")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    notebook.mode = "edit";
    const { editor } = cell;
    editor.focus();
    editor.setCursorPosition(editor.getPositionAt(cell.model.sharedModel.getSource().length));
    editor.replaceSelection(editor.lineCount > 1 ? event.key : `\n${event.key}`);
  },
  { capture: true },
);
