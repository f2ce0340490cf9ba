// Runs Python, off the page's thread. The page starts this while JupyterLab is still loading, and
// later has it load JupyterLite's own kernel script, which takes its Pyodide from `loadPyodide`.
import { expose, wrap } from "./comlink.js";

const HOME = "/lessons";
const urlOf = (name) => new URL(`../python/${name}`, import.meta.url).href;
const refetch = (name) => fetch(urlOf(name), { cache: "no-cache" });
const prefetched = new Map();
const python = start();
// The time at which each file was last saved, as far as this copy of it knows.
const mtimes = new Map();
const heldMessages = [];
let page, kernelId;

async function start() {
  const [index, startup, pyodideModule] = await Promise.all([
    refetch("index.json").then((response) => response.json()),
    refetch("startup.py").then((response) => response.text()),
    import(urlOf("pyodide.mjs")),
  ]);
  const loading = pyodideModule.loadPyodide({
    indexURL: urlOf(""),
    stdLibURL: urlOf(index.stdlib),
  });
  const fetching = index.libraries
    .filter((library) => library.early)
    .map(async ({ archive }) => {
      const response = await fetch(urlOf(archive));
      if (response.ok) prefetched.set(archive, await response.arrayBuffer());
    });
  const [pyodide] = await Promise.all([loading, ...fetching]);
  const module = pyodide.toPy({ __name__: "startup" });
  pyodide.runPython(startup, { globals: module, filename: "startup.py" });
  module.get("prepare")(JSON.stringify(index.libraries), download);
  pyodide.FS.mkdirTree(HOME);
  // JupyterLite would look in Pyodide's own list for each cell's imports. The site has none of it.
  pyodide._api._import_name_to_package_name.clear();
  return { pyodide, FS: pyodide.FS, module };
}

// An import cannot wait for a promise, so a library that was not fetched early blocks this thread.
function download(archive) {
  const content = prefetched.get(archive);
  if (prefetched.delete(archive)) return content;
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(archive), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

// Python works on a copy of the learner's files, since it cannot wait for the browser's storage.
async function copyIn() {
  const { FS } = await python;
  const { paths, changed } = await page.changesSince(mtimes);
  for (const path of mtimes.keys()) {
    if (paths.includes(path)) continue;
    mtimes.delete(path);
    if (FS.analyzePath(`${HOME}/${path}`).exists) FS.unlink(`${HOME}/${path}`);
  }
  for (const { path, mtime, bytes } of changed) {
    FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${HOME}/${path}`, bytes);
    FS.utime(`${HOME}/${path}`, mtime, mtime);
    mtimes.set(path, mtime);
  }
}

async function copyOut(folder = "") {
  const { FS } = await python;
  for (const name of FS.readdir(`${HOME}/${folder}`)) {
    if (name.startsWith(".") || name === "__pycache__") continue;
    const path = folder + name;
    const status = FS.stat(`${HOME}/${path}`);
    const mtime = status.mtime.getTime();
    if (FS.isDir(status.mode)) await copyOut(`${path}/`);
    else if (mtime !== mtimes.get(path)) {
      mtimes.set(path, mtime);
      await page.write(path, FS.readFile(`${HOME}/${path}`));
    }
  }
}

export async function loadPyodide() {
  const { pyodide, module } = await python;
  const before = async () => {
    await copyIn();
    return `${HOME}/${await page.notebookOf(kernelId)}`;
  };
  const after = () =>
    copyOut().catch(({ message }) => page.notify(`A file could not be saved. ${message}`));
  module.get("serve")(before, after);
  return pyodide;
}

const forThePage = {
  ready: () => python.then(() => undefined),

  async becomeKernel(script) {
    await import(script);
    removeEventListener("message", hold);
    for (const { data, ports } of heldMessages) {
      dispatchEvent(new MessageEvent("message", { data, ports }));
    }
  },

  async update(path, newer) {
    const { module } = await python;
    await copyIn();
    module.get("update")(`${HOME}/${path}`, newer);
    // The new notebook keeps the old one's date, so its change would go unseen.
    mtimes.delete(path);
    await copyOut();
  },
};

// JupyterLite's first messages arrive before its script does.
function hold(event) {
  if (event.data?.course) {
    expose(forThePage, event.ports[0]);
    page = wrap(event.ports[1]);
  } else {
    kernelId ??= event.data?.argumentList?.[0]?.value?.kernelId;
    heldMessages.push(event);
  }
}
addEventListener("message", hold);
