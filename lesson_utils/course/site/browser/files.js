// The learner's files. JupyterLite keeps them in the browser's storage, over the site's own.
import { unzipSync, zipSync } from "./fflate.js";

const isNotebook = (path) => path.endsWith(".ipynb");
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

export class Files {
  /** `contents` is JupyterLab's file service, and `site` is what `lab.py` notes of the build. */
  constructor(contents, site) {
    Object.assign(this, { contents, site, cache: new Map() });
  }

  /** Every file's path, with the time at which it was saved. */
  async modifiedTimes(folder = "") {
    const found = [];
    for (const item of (await this.contents.get(folder, { content: true })).content) {
      if (item.type === "directory") found.push(...(await this.modifiedTimes(item.path)));
      else found.push([item.path, Date.parse(item.last_modified)]);
    }
    return new Map(found);
  }

  async read(path) {
    // JupyterLite takes a path to be percent-encoded.
    const { format, content } = await this.contents.get(encodeURI(path), { content: true });
    if (format === "base64") return Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
    return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
  }

  async write(path, bytes) {
    const folders = path.split("/").slice(0, -1);
    for (let depth = 1; depth <= folders.length; depth++) {
      const folder = encodeURI(folders.slice(0, depth).join("/"));
      await this.contents.save(folder, { type: "directory", format: "json" });
    }
    const model = isNotebook(path)
      ? { type: "notebook", format: "json", content: parsed(bytes) }
      : { type: "file", format: "base64", content: base64(bytes) };
    await this.contents.save(encodeURI(path), model);
  }

  /** All the paths, and the files whose times differ from those known. */
  async changesSince(known) {
    const mtimes = await this.modifiedTimes();
    const changed = [...mtimes]
      .filter(([path, mtime]) => known.get(path) !== mtime)
      .map(async ([path, mtime]) => {
        if (this.cache.get(path)?.mtime !== mtime) {
          this.cache.set(path, { path, mtime, bytes: await this.read(path) });
        }
        return this.cache.get(path);
      });
    // A lesson that was never opened here cannot be read while the connection is down.
    const read = (await Promise.allSettled(changed)).flatMap(({ value }) => value ?? []);
    return { paths: [...mtimes.keys()], changed: read };
  }

  /** The site's own copy of a file, as it is today. */
  async published(path) {
    const address = new URL(`../files/${encodeURIComponent(path)}`, import.meta.url);
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path} could not be downloaded.`);
    return new Uint8Array(await response.arrayBuffer());
  }

  /** A zip of every file that was saved in this browser, with the `unsaved` contents on top. */
  async zip(unsaved) {
    const entries = {};
    for (const [path, mtime] of await this.modifiedTimes()) {
      if (mtime !== Date.parse(this.site.built)) entries[path] = [await this.read(path), { mtime }];
    }
    return zipSync({ ...entries, ...Object.fromEntries(unsaved) });
  }

  /** Store contents, given by path. Returns the paths of the copies kept of work they replace. */
  async restore(entries) {
    const existing = await this.modifiedTimes();
    const copies = [];
    for (const [path, bytes] of entries) {
      if (existing.has(path)) {
        const old = await this.read(path);
        const blank = path in this.site.versions && workIn(path, await this.published(path));
        const [oldWork, newWork] = [workIn(path, old), workIn(path, bytes)];
        if (oldWork !== blank && oldWork !== newWork) {
          if (newWork === blank) continue;
          copies.push(await this.setAside(path, old, entries.keys()));
        }
      }
      await this.write(path, bytes);
    }
    return copies;
  }

  /** Keep a version of a file, under a numbered name that is not `reserved`. Returns that name. */
  async setAside(path, bytes, reserved = []) {
    const taken = new Set([...reserved, ...(await this.modifiedTimes()).keys()]);
    for (let count = 1; ; count++) {
      const copy = `${this.site.earlier}/${path.replace(/(\.[^./]*)?$/, `.${count}$1`)}`;
      if (taken.has(copy)) continue;
      await this.write(copy, bytes);
      return copy;
    }
  }
}

/** The contents of a zip, or of a single file, by path. It throws if any is damaged. */
export async function unpack(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isShown = (part) => /^[^.]/.test(part) && part !== "__MACOSX";
  const entries = Object.entries(
    /\.zip$/i.test(file.name) ? unzipSync(bytes) : { [file.name]: bytes },
  )
    .map(([path, content]) => ({ parts: path.split(/[/\\]/), content }))
    .filter(({ parts }) => parts.every(isShown));
  // Zipping a folder puts everything under its name.
  if (entries.every(({ parts }) => parts.length > 1 && parts[0] === entries[0].parts[0])) {
    entries.forEach(({ parts }) => parts.shift());
  }
  const contents = new Map(entries.map(({ parts, content }) => [parts.join("/"), content]));
  contents.forEach((content, path) => workIn(path, content));
  return contents;
}

/** What tells two versions of a file apart: of a notebook, the text of its cells alone. */
function workIn(path, bytes) {
  if (!isNotebook(path)) return base64(bytes);
  return JSON.stringify(parsed(bytes).cells.map(({ source }) => [source].flat().join("")));
}

function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
