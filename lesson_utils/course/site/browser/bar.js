// The bar above JupyterLab: its links, its buttons and the notices that offer an action.
import { Documents, pause } from "./documents.js";
import { Files, unpack } from "./files.js";
import { notify, part, reportingErrors } from "./notice.js";
import { provideKernels, startPython } from "./python.js";

const SITE = new URL("..", import.meta.url);
const LAST_OPENED = `last opened in ${SITE}`;
// JupyterLab rewrites the address as it starts.
const linkedPath = new URLSearchParams(location.search).get("path");

const lab = whenLabStarts();
const forTheWorker = {
  notify: (message) => void notify(message),
  changesSince: async (known) => (await lab).files.changesSince(known),
  write: async (path, bytes) => (await lab).files.write(path, bytes),
  async notebookOf(kernelId) {
    const { sessions } = (await lab).app.serviceManager;
    return [...sessions.running()].find(({ kernel }) => kernel?.id === kernelId)?.path ?? "none";
  },
};
provideKernels(forTheWorker);

// Without storage, JupyterLite would show its spinner for ever.
try {
  localStorage.getItem(LAST_OPENED);
} catch {
  notify("This browser does not let the site save your work. Allow its cookies, and reload.");
}

// The bar's height changes with its notice, and JupyterLab lays itself out only on a resize.
new ResizeObserver(([{ target }]) => {
  document.body.style.setProperty("--course-bar", `${target.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(part("bar"));

const { app, files } = await lab;
const documents = new Documents(app, files);
let withdrawOffer;

async function whenLabStarts() {
  // Passing over the cache also renews the list that JupyterLite reads, which may lack a handout.
  const index = await fetch(new URL("api/contents/all.json", SITE), { cache: "no-cache" });
  const { course } = await index.json();
  while (!window.jupyterapp) await pause(20);
  const app = window.jupyterapp;
  await app.restored;
  return { app, files: new Files(app.serviceManager.contents, course) };
}

async function openLinked(path) {
  try {
    await app.serviceManager.contents.get(path);
  } catch {
    return notify(`There is no ${path} here. Check the link, or choose All lessons.`);
  }
  await documents.open(path);
}

/** Note the document in view: in the address, for a reload, and in storage, for the front page. */
function rememberPlace() {
  if (!documents.current) return;
  const { path } = documents.current;
  history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
  localStorage.setItem(LAST_OPENED, path);
}

async function offerNewerVersion() {
  const context = documents.current;
  await context?.ready;
  if (context !== documents.current) return;
  withdrawOffer?.();
  const newest = files.site.versions[context?.path];
  const version = newest && context.model.getMetadata(files.site.metadata)?.version;
  if (!version || version === newest) return;
  const message = "This notebook has been changed on the site since you began it.";
  withdrawOffer = notify(message, "Take the new one, with my answers", () => update(context.path));
}

async function update(path) {
  notify("Carrying your answers over…");
  const newer = new TextDecoder().decode(await files.published(path));
  const { worker, remote } = startPython(forTheWorker);
  await documents.whileClosed([path], () => remote.update(path, newer)).finally(worker.terminate);
  notify(`This is the new one, with your answers. The old one is in ${files.site.earlier}.`);
}

/** JupyterLite's stop button drops the cells that are waiting, but cannot stop the running one. */
async function offerRestart({ sessionContext }) {
  const isBusy = () => sessionContext.session?.kernel?.status === "busy";
  await pause(1000);
  if (!isBusy()) return;
  const message = "To stop this cell, Python must start again. What you have typed stays.";
  const withdraw = notify(message, "Restart Python", () => sessionContext.restartKernel());
  while (isBusy()) await pause(200);
  withdraw();
}

function download(name, bytes) {
  const link = document.createElement("a");
  Object.assign(link, { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
}

// The downloads do not wait for a save, since they are needed most when saving fails.
async function downloadNotebook() {
  if (!documents.current) return notify("Open a notebook first.");
  const { path, contentsModel } = documents.current;
  download(contentsModel.name, documents.unsaved().get(path) ?? (await files.read(path)));
}

async function downloadAll() {
  download("least-squares-work.zip", await files.zip(documents.unsaved()));
}

async function bringIn({ target }) {
  const [file] = target.files;
  const entries = await unpack(file).catch(() => new Map());
  target.value = "";
  if (!entries.size) return notify(`${file.name} is damaged or empty. Nothing was changed.`);
  const paths = [...entries.keys()];
  const copies = await documents.whileClosed(paths, () => files.restore(entries));
  // A browser may have renamed it to "hw1 (1).ipynb", and the blank hw1.ipynb would stay in view.
  if (file.name.endsWith(".ipynb")) await documents.open(paths[0]);
  const kept = copies.length ? ` The work that they replaced is in ${files.site.earlier}.` : "";
  notify(`Your files are here.${kept}`);
  await offerNewerVersion();
}

// With a change unsaved, the browser would ask whether to leave.
async function saveAndFollow(click) {
  if (click.ctrlKey || click.metaKey || !documents.unsaved().size) return;
  click.preventDefault();
  await documents.save();
  location.assign(click.target.href);
}

part("notebook").onclick = reportingErrors(downloadNotebook);
part("export").onclick = reportingErrors(downloadAll);
part("import").onclick = () => part("file").click();
part("file").onchange = reportingErrors(bringIn);
part("home").onclick = part("where").onclick = reportingErrors(saveAndFollow);
part("buttons").disabled = false;
app.shell.currentChanged.connect(rememberPlace);
app.shell.currentChanged.connect(offerNewerVersion);
app.commands.commandExecuted.connect((_, { id }) => {
  if (id.includes("interrupt") && documents.current) offerRestart(documents.current);
});
openLinked(linkedPath ?? Object.keys(files.site.versions)[0]);
// Ask the browser not to erase the work when it runs short of room.
navigator.storage?.persist();
// Read the files while Python loads, so that the first cell need not wait for them.
files.changesSince(new Map());
