// The part of wasm-bindgen's output that main.js uses.

export default function load(source: { module_or_path: Response }): Promise<Game>;
export function start(): void;
