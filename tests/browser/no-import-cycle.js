// An ESLint rule: no module may import itself by way of others, even with `import()`. Types may, in JSDoc.
import { dirname, relative, resolve } from "node:path";

/** @type {Map<string, string[]>} What each file linted so far imports. A cycle shows at its last file. */
const importsOf = new Map();

/**
 * The files on a way from `file` to `goal`, if there is one.
 * @type {(file: string, goal: string, seen?: Set<string>) => string[] | null}
 */
function findPath(file, goal, seen = new Set()) {
  if (file === goal) return [file];
  if (seen.has(file)) return null;
  seen.add(file);
  for (const imported of importsOf.get(file) ?? []) {
    const rest = findPath(imported, goal, seen);
    if (rest) return [file, ...rest];
  }
  return null;
}

/** @type {import("eslint").Rule.RuleModule} */
export const noImportCycle = {
  create(context) {
    const folder = dirname(context.filename);
    /** @type {string[]} */
    const imports = [];
    importsOf.set(context.filename, imports);

    /** @type {(node: any) => void} */
    function check(node) {
      const name = node.source?.value;
      if (typeof name !== "string" || !name.startsWith(".")) return;
      const imported = resolve(folder, name);
      imports.push(imported);
      const cycle = findPath(imported, context.filename)?.map((file) => relative(folder, file));
      if (cycle) context.report({ node, message: `This import leads back here: ${cycle.join(" > ")}` });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
