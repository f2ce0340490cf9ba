// The learner's files. JupyterLite keeps them in the browser's storage, over the site's own.
import { unzipSync, zipSync } from "./fflate.js";

const isNotebook = (path) => path.endsWith(".ipynb");
const decoded = (bytes) => new TextDecoder().decode(bytes);
const textOf = (notebook) =>
  JSON.stringify(notebook.cells.map((cell) => [cell.source].flat().join("")));

export class Files {
  constructor(contents, site) {
    Object.assign(this, { contents, site, copies: new Map() });
  }

  /** Every file's path, with the time at which it was saved. */
  async stamps(folder = "") {
    const found = [];
    for (const item of (await this.contents.get(folder, { content: true })).content) {
      if (item.type === "directory") found.push(...(await this.stamps(item.path)));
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
      ? { type: "notebook", format: "json", content: JSON.parse(decoded(bytes)) }
      : { type: "file", format: "base64", content: base64(bytes) };
    await this.contents.save(encodeURI(path), model);
  }

  /** All the paths, and the files whose stamps differ from those known. */
  async changesSince(known) {
    const stamps = await this.stamps();
    const changed = [...stamps]
      .filter(([path, stamp]) => known.get(path) !== stamp)
      .map(async ([path, stamp]) => {
        if (this.copies.get(path)?.stamp !== stamp) {
          this.copies.set(path, { path, stamp, bytes: await this.read(path) });
        }
        return this.copies.get(path);
      });
    // A lesson that was never opened here cannot be read while the connection is down.
    const read = (await Promise.allSettled(changed)).flatMap(({ value }) => value ?? []);
    return { paths: [...stamps.keys()], changed: read };
  }

  /** The site's own copy of a file, as it is today. */
  async published(path) {
    const address = new URL(`../files/${encodeURIComponent(path)}`, import.meta.url);
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path} could not be downloaded.`);
    return new Uint8Array(await response.arrayBuffer());
  }

  /** A zip of every file that was saved in this browser. */
  async zip() {
    const entries = {};
    for (const [path, stamp] of await this.stamps()) {
      if (stamp === Date.parse(this.site.built)) continue;
      entries[path] = [await this.read(path), { mtime: stamp }];
    }
    return zipSync(entries);
  }

  /** The files in a zip, or a single file, as pairs of path and content. It throws if damaged. */
  static async unpack(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    let entries = Object.entries(
      /\.zip$/i.test(file.name) ? unzipSync(bytes) : { [file.name]: bytes },
    )
      .map(([path, content]) => [path.split(/[/\\]/), content])
      .filter(([parts]) => parts.every((part) => /^[^.]/.test(part) && part !== "__MACOSX"));
    // Zipping a folder puts everything under its name.
    if (entries.every(([parts]) => parts.length > 1 && parts[0] === entries[0][0][0])) {
      entries = entries.map(([parts, content]) => [parts.slice(1), content]);
    }
    return entries.map(([parts, content]) => {
      const path = parts.join("/");
      if (isNotebook(path)) textOf(JSON.parse(decoded(content)));
      return [path, content];
    });
  }

  /** Store the files. Any work that they would replace is set aside. Returns how many were. */
  async restore(entries) {
    const taken = new Set((await this.stamps()).keys());
    const there = new Set(taken);
    entries.forEach(([path]) => taken.add(path));
    let setAside = 0;
    for (const [path, bytes] of entries) {
      if (there.has(path)) {
        const essence = (b) => (isNotebook(path) ? textOf(JSON.parse(decoded(b))) : base64(b));
        const blank = path in this.site.versions ? essence(await this.published(path)) : null;
        const old = await this.read(path);
        if (![blank, essence(bytes)].includes(essence(old))) {
          if (essence(bytes) === blank) continue;
          const numbered = (count) =>
            `${this.site.earlier}/${path.replace(/(\.[^./]*)?$/, `.${count}$1`)}`;
          let count = 1;
          while (taken.has(numbered(count))) count++;
          taken.add(numbered(count));
          await this.write(numbered(count), old);
          setAside++;
        }
      }
      await this.write(path, bytes);
    }
    return setAside;
  }
}

function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
