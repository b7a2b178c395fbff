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
  {
    files: ["tests/browser/*.js"],
    ignores: ["**/clean-up.js"],
    rules: {
      "no-restricted-properties": ["error", { object: "t", property: "after", message: "Use atEnd." }],
    },
  },
  { files: ["tests/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
