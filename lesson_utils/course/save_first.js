// JupyterLab's File ▸ Shut Down does not save, and its autosave slows down on a slow machine.
// A tab that has no changes is left alone, because `start` reopens the newest file.
function saveBeforeShutdown({ commands, shell }) {
  const saveChanged = () => {
    const contexts = Array.from(shell.widgets("main"), (widget) => widget.context);
    return Promise.allSettled(contexts.filter((c) => c?.model.dirty).map((c) => c.save()));
  };
  const execute = commands.execute.bind(commands);
  commands.execute = (name, args) =>
    name === "filemenu:shutdown"
      ? saveChanged().then(() => execute(name, args))
      : execute(name, args);
}

// If Ctrl+S overlaps an autosave, JupyterLab says that the file has changed on disk.
function saveInTurn(context) {
  if (!context || Object.hasOwn(context, "save")) return;
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

const waiting = setInterval(() => {
  const app = window.jupyterapp;
  if (!app) return;
  clearInterval(waiting);
  saveBeforeShutdown(app);
  const watch = () => saveInTurn(app.shell.currentWidget?.context);
  app.shell.currentChanged.connect(watch);
  watch();
}, 100);
