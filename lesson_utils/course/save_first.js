// JupyterLab's File ▸ Shut Down does not save, and its autosave slows down on a slow machine.
const waiting = setInterval(() => {
  const commands = window.jupyterapp?.commands;
  if (!commands) return;
  clearInterval(waiting);
  const execute = commands.execute.bind(commands);
  commands.execute = (name, args) =>
    name === "filemenu:shutdown"
      ? execute("docmanager:save-all").then(() => execute(name, args))
      : execute(name, args);
}, 100);
