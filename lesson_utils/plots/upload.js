// Announces a chosen file to Python, and then sends each piece of it that Python asks for.

const PIECE_BYTES = 4_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx",
  });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button lsq-upload",
    textContent: "Upload a CSV, TSV or Excel file",
    onclick: () => input.click(),
  });
  el.append(button);
  // Enter and the space bar press the button. Shift+Enter and the rest belong to the notebook.
  button.addEventListener("keydown", (event) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (!modified && ["Enter", " "].includes(event.key)) event.stopPropagation();
  });

  let file, details;
  input.addEventListener("change", () => {
    [file] = input.files;
    details = { id: Math.random(), name: file.name, size: file.size };
    model.send(details);
    input.value = ""; // So that the same file can be chosen again once it is mended.
  });
  model.on("msg:custom", async ({ id, from }) => {
    if (id !== details?.id) return;
    try {
      const piece = await file.slice(from, from + PIECE_BYTES).arrayBuffer();
      if (id === details.id) model.send(details, undefined, [piece]);
    } catch {
      model.send({ ...details, unreadable: true });
    }
  });
}

export default { render };
