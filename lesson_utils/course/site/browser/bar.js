// The bar above JupyterLab, and the page's side of `worker.js`.
import { expose, wrap } from "./comlink.js";
import { Files } from "./files.js";

const part = (name) => document.getElementById(`course-${name}`);
const fresh = (path) => fetch(new URL(path, import.meta.url), { cache: "no-cache" });
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const PageWorker = Worker;
const asked = new URLSearchParams(location.search).get("path");
let loading = 0;

// Asking afresh also renews the list that JupyterLite reads, which may lack a new handout.
const site = fresh("../api/contents/all.json").then((response) => response.json());
const lab = (async () => {
  while (!window.jupyterapp) await pause(20);
  await window.jupyterapp.restored;
  const app = window.jupyterapp;
  return { app, files: new Files(app.serviceManager.contents, (await site).course) };
})();

const forTheWorker = {
  notify,
  changesSince: async (known) => (await lab).files.changesSince(known),
  write: async (path, bytes) => (await lab).files.write(path, bytes),
  async notebookOf(kernelId) {
    const { sessions } = (await lab).app.serviceManager;
    return [...sessions.running()].find(({ kernel }) => kernel?.id === kernelId)?.path ?? "none";
  },
};

function startPython() {
  const worker = new PageWorker(new URL("worker.js", import.meta.url), { type: "module" });
  const [calls, answers] = [new MessageChannel(), new MessageChannel()];
  worker.postMessage({ course: true }, [calls.port2, answers.port2]);
  expose(forTheWorker, answers.port1);
  const remote = wrap(calls.port1);
  const ready = new Promise((resolve, reject) => {
    remote.ready().then(resolve, reject);
    worker.addEventListener("error", reject);
    worker.terminate = () => resolve(PageWorker.prototype.terminate.call(worker));
  });
  showLoading(+1);
  ready.then(
    () => showLoading(-1),
    (error) => {
      console.error(error);
      part("status").textContent = "Python did not load.";
      notify("Python did not load. Check your connection. Your work is safe.", "Reload", reload);
    },
  );
  return { worker, remote };
}

function showLoading(change) {
  loading += change;
  part("status").dataset.loading = loading > 0;
  part("status").textContent = loading ? "Python is loading…" : "Python is ready.";
}

// JupyterLite would start Python only once the notebook is on the screen. It is given ours instead.
let spare = startPython();
window.Worker = new Proxy(PageWorker, {
  construct(_, [script, options]) {
    if (!String(script).includes("pyodide-kernel")) return new PageWorker(script, options);
    const { worker, remote } = spare ?? startPython();
    spare = null;
    remote.becomeKernel(String(script));
    return worker;
  },
});

/** Show a message under the bar, with a button for the action. With no message, hide it. */
function notify(message, label, action) {
  part("notice").hidden = !message;
  part("message").textContent = message ?? "";
  Object.assign(part("action"), { hidden: !label, textContent: label, onclick: guarded(action) });
}

function guarded(action) {
  return async (event) => {
    try {
      await action(event);
    } catch (error) {
      console.error(error);
      notify(`That did not work, and nothing is lost. ${error.message ?? error}`);
    }
  };
}

function reload() {
  location.reload();
}

function download(name, bytes) {
  const link = document.createElement("a");
  Object.assign(link, { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
}

// The bar's height changes with its notice, and JupyterLab lays itself out only on a resize.
new ResizeObserver(([{ target }]) => {
  document.body.style.setProperty("--course-bar", `${target.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(part("bar"));
part("dismiss").onclick = () => notify();

const { app, files } = await lab;
const linked = asked ?? Object.keys(files.site.versions)[0];
const documents = () => [...app.shell.widgets("main")].filter((widget) => widget.context);

// This stands in for JupyterLab's autosave, so that no save is under way when a notebook is closed.
let saving = Promise.resolve();
function saveAll() {
  const saved = saving.then(async () => {
    for (const { context } of documents()) {
      if (context.isReady && context.model.dirty) await context.save();
    }
  });
  saving = saved.catch(() => undefined);
  return saved;
}

// JupyterLab shows a failure itself. The pause after one leaves the learner time to act.
async function keepSaving() {
  for (;;)
    await saveAll().then(
      () => pause(1000),
      () => pause(30_000),
    );
}

/** Change files with their documents closed, since an open one would save over the change. */
async function whileClosed(paths, change) {
  const open = documents().filter(({ context }) => paths.includes(context.path));
  const reopen = open.map(({ context }) => context.path);
  for (const { context } of open) await context.sessionContext.shutdown();
  await saveAll();
  open.forEach((widget) => widget.dispose());
  try {
    return await change();
  } finally {
    for (const path of reopen) await app.commands.execute("docmanager:open", { path });
  }
}

let offered = false;
async function offerNewerVersion() {
  const context = app.shell.currentWidget?.context;
  await context?.ready;
  if (context !== app.shell.currentWidget?.context) return;
  const newest = files.site.versions[context?.path];
  const version = newest && context.model.getMetadata(files.site.metadata)?.version;
  if (offered) notify();
  offered = Boolean(version && version !== newest);
  if (!offered) return;
  const message = "This notebook has been changed on the site since you began it.";
  notify(message, "Take the new one, with my answers", () => update(context.path));
}

async function update(path) {
  offered = false;
  notify("Carrying your answers over…");
  const newer = new TextDecoder().decode(await files.published(path));
  const { worker, remote } = startPython();
  await whileClosed([path], () => remote.update(path, newer)).finally(worker.terminate);
  notify(`This is the new one, with your answers. The old one is in ${files.site.earlier}.`);
}

part("notebook").onclick = guarded(async () => {
  const context = app.shell.currentWidget?.context;
  if (!context) return notify("Open a notebook first.");
  await saveAll();
  download(context.contentsModel.name, await files.read(context.path));
});

part("export").onclick = guarded(async () => {
  await saveAll();
  download("least-squares-work.zip", await files.zip());
});

part("import").onclick = () => part("file").click();
part("file").onchange = guarded(async ({ target }) => {
  const [file] = target.files;
  const entries = await Files.unpack(file).catch(() => []);
  target.value = "";
  if (!entries.length) return notify(`${file.name} is damaged or empty. Nothing was changed.`);
  const paths = entries.map(([path]) => path);
  const setAside = await whileClosed(paths, () => files.restore(entries));
  const kept = setAside ? ` The work that they replaced is in ${files.site.earlier}.` : "";
  offered = false;
  notify(`Your files are here.${kept}`);
  await offerNewerVersion();
});

// A reload opens the notebook that the address names, so the address follows the learner.
function followCurrentDocument() {
  const path = app.shell.currentWidget?.context?.path;
  if (path) history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
  offerNewerVersion();
}

app.shell.currentChanged.connect(followCurrentDocument);
app.serviceManager.contents.get(linked).then(
  async () => {
    const launchers = [...app.shell.widgets("main")].filter((widget) => !widget.context);
    await app.commands.execute("docmanager:open", { path: linked });
    launchers.forEach((widget) => widget.dispose());
  },
  () => notify(`There is no ${linked} here. Check the link, or choose All lessons.`),
);
part("bar")
  .querySelectorAll("button:disabled")
  .forEach((button) => (button.disabled = false));
keepSaving();
document.addEventListener("visibilitychange", saveAll);
// Read the files while Python loads, so that the first cell need not wait for them.
files.changesSince(new Map());
