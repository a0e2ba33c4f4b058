// The part of wasm-bindgen's output that main.js uses.

export default function load(): Promise<Game>;
export function start(): void;
