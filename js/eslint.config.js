import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/build", "**/dist", "**/generated"]),
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    // tsc checks names, in JavaScript too.
    rules: { "no-undef": "off" },
  },
  // These rules cannot see the casts in JSDoc comments.
  { files: ["**/*.{js,mjs}", "tests/frozen/**"], extends: [ts.configs.disableTypeChecked] },
);
