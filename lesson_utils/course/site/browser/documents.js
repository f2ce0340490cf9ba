// The documents that are open in JupyterLab: opens, saves and closes them.
import { notify, reportingErrors } from "./notice.js";

// Each notebook has a Python of its own, which takes some 300 MB.
const MOST_NOTEBOOKS = 3;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Documents {
  #lastSave = Promise.resolve();
  #byLastUse = [];

  constructor(app, files) {
    Object.assign(this, { app, files });
    app.shell.currentChanged.connect(reportingErrors(() => this.#closeLeastRecentlyUsed()));
    document.addEventListener("visibilitychange", () => this.save());
    this.#keepSaving();
    this.#watchOtherTabs();
  }

  /** The context of the document in view, if there is one. */
  get current() {
    return this.app.shell.currentWidget?.context;
  }

  #widgets(test) {
    return [...this.app.shell.widgets("main")].filter(({ context }) => context && test(context));
  }

  /** Show a document, in place of the launcher that JupyterLab shows when none is open. */
  async open(path) {
    await this.app.commands.execute("docmanager:open", { path });
    const launchers = [...this.app.shell.widgets("main")].filter(({ id }) => /^launcher/.test(id));
    launchers.forEach((widget) => widget.dispose());
  }

  /** The content of each document that has changed since it was saved, by path. */
  unsaved() {
    const changed = this.#widgets(({ isReady, model }) => isReady && model.dirty);
    const bytesOf = (model) => new TextEncoder().encode(model.toString());
    return new Map(changed.map(({ context }) => [context.path, bytesOf(context.model)]));
  }

  /** Save every change, after any save that is under way. */
  save() {
    const saveChanged = async () => {
      for (const { context } of this.#widgets(({ isReady }) => isReady)) {
        if (!context.isDisposed && context.model.dirty) await context.save();
      }
    };
    return (this.#lastSave = this.#lastSave.then(saveChanged, saveChanged));
  }

  /** Change files with their documents closed, since an open one would save over the change. */
  async whileClosed(paths, change) {
    const widgets = this.#widgets(({ path }) => paths.includes(path));
    const closed = widgets.map(({ context }) => context.path);
    await this.#saveAndClose(widgets);
    try {
      return await change();
    } finally {
      for (const path of closed) await this.open(path);
    }
  }

  async #saveAndClose(widgets) {
    for (const { context } of widgets) await context.sessionContext.shutdown();
    await this.save();
    widgets.forEach((widget) => widget.dispose());
  }

  // This stands in for JupyterLab's autosave, so that no save is under way when a notebook closes.
  async #keepSaving() {
    for (;;) {
      // JupyterLab shows a failure itself. The long pause leaves the learner time to act on it.
      await this.save().catch(() => pause(30_000));
      await pause(1000);
    }
  }

  async #closeLeastRecentlyUsed() {
    const { currentWidget } = this.app.shell;
    if (!currentWidget?.sessionContext) return;
    const others = this.#byLastUse.filter((it) => it !== currentWidget && !it.isDisposed);
    this.#byLastUse = [...others, currentWidget];
    const surplus = this.#byLastUse.slice(0, -MOST_NOTEBOOKS);
    const idle = surplus.filter((it) => it.sessionContext.session?.kernel?.status !== "busy");
    if (idle.length) await this.#saveAndClose(idle);
  }

  // Two browser tabs would save over each other, so the first to change a file keeps it.
  #watchOtherTabs() {
    const channel = new BroadcastChannel(import.meta.url);
    this.app.serviceManager.contents.fileChanged.connect((_, { oldValue, newValue }) =>
      channel.postMessage(oldValue?.path ?? newValue?.path),
    );
    channel.onmessage = reportingErrors(({ data }) => this.#giveUp(data));
  }

  async #giveUp(path) {
    const widgets = this.#widgets((context) => context.path === path);
    if (!widgets.length) return;
    const unsaved = this.unsaved().get(path);
    widgets.forEach((widget) => widget.dispose());
    const copy = unsaved && (await this.files.setAside(path, unsaved));
    const kept = copy ? ` Your last changes here are in ${copy}.` : "";
    notify(`${path} was changed in another tab.${kept}`, "Go on here", () => this.open(path));
  }
}
