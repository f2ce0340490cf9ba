// The page's side of `worker.js`: starts each Python, and says in the bar whether it is ready.
import { expose, wrap } from "./comlink.js";
import { notify, part } from "./notice.js";

const NativeWorker = Worker;
let loading = 0;

/** Start a Python that may call the methods of `page`. `remote` has the worker's own methods. */
export function startPython(page) {
  const worker = new NativeWorker(new URL("worker.js", import.meta.url), { type: "module" });
  const [toWorker, toPage] = [new MessageChannel(), new MessageChannel()];
  worker.postMessage({ course: true }, [toWorker.port2, toPage.port2]);
  expose(page, toPage.port1);
  const remote = wrap(toWorker.port1);
  const settled = new Promise((resolve, reject) => {
    remote.ready().then(resolve, reject);
    worker.addEventListener("error", reject);
    // A worker that is stopped while it loads would never answer.
    worker.terminate = () => resolve(NativeWorker.prototype.terminate.call(worker));
  });
  showLoading(+1);
  settled.then(() => showLoading(-1), showFailure);
  return { worker, remote };
}

/**
 * Hand JupyterLite one of our workers whenever it makes a kernel. The first starts now, since
 * JupyterLite would wait until the notebook is on the screen.
 */
export function provideKernels(page) {
  let spare = startPython(page);
  window.Worker = new Proxy(NativeWorker, {
    construct(_, [script, options]) {
      if (!String(script).includes("pyodide-kernel")) return new NativeWorker(script, options);
      const { worker, remote } = spare ?? startPython(page);
      spare = null;
      remote.becomeKernel(String(script));
      return worker;
    },
  });
}

function showLoading(change) {
  loading += change;
  part("status").dataset.loading = loading > 0;
  part("status").textContent = loading ? "Python is loading…" : "Python is ready.";
}

function showFailure(error) {
  console.error(error);
  part("status").textContent = "Python did not load.";
  const message = "Python did not load. Check your connection. Your work is safe.";
  notify(message, "Reload", () => location.reload());
}
