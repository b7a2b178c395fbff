// A bundler renames the package's files, so each Worker is told in its name where they are.

/** @type {(path: string) => URL} */
export const locate = (path) => new URL(JSON.parse(self.name)[path]);
