import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "A puzzle's text must stay text. Build nodes with ui/dom.js.",
}));

export default [
  { ignores: ["vendor/codemirror.js", "test-results/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser } },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error", "no-eval": "error" },
  },
  { files: ["src/**"], rules: { "no-restricted-properties": ["error", ...markup] } },
  {
    files: ["src/{api,board,play,ui,wasm}/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/(set|start|share|vendor)/", message: "The self-contained page has only Play." }] },
      ],
    },
  },
  { files: ["tests/**", "bench/run.js", "vendor/**", "*.js"], languageOptions: { globals: { ...globals.node } } },
];
