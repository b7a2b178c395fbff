import js from "@eslint/js";
import globals from "globals";
import { noImportCycle } from "./no-import-cycle.js";

export default [
  { ignores: ["**/target/", "**/.venv/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    files: ["tools/web/root/*"],
    languageOptions: { globals: { FOLDER: false, PAGE: false, FILES: false, SOLVER_FILES: false } },
  },
  // French keeps a space before some signs, at which no line may break.
  { rules: { "no-irregular-whitespace": ["error", { skipTemplates: true }] } },
  {
    plugins: { own: { rules: { "no-import-cycle": noImportCycle } } },
    rules: { "own/no-import-cycle": "error" },
  },
  { files: ["tests/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
