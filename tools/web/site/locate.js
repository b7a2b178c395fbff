// Where the site's files are. The npm package has a file of its own in place of this one.

/** @type {(path: string) => URL} */
export const locate = (path) => new URL(path.startsWith("books/") ? `../${path}` : path, import.meta.url);
