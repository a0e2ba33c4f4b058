import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows which names exist.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
