// The parts of miniquad's gl.js, and of its exports from the module, that the page uses.

interface Game {
  memory: WebAssembly.Memory;
  frame(): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(codePoint: number): void;
  resize(width: number, height: number): void;
}

declare var wasm_exports: Game;
declare var wasm_memory: WebAssembly.Memory;
declare var clipboard: string | null;
declare var dpi_scale: () => number;
declare var importObject: { env: { dpi_scale: () => number } };
declare function into_sapp_keycode(code: string): number;
declare function resize(canvas: HTMLCanvasElement, tell: Game["resize"]): void;
declare var animation: () => void;
declare var gl: WebGL2RenderingContext;

/** labels.js sets it. */
declare var labels: { text: string; left: number; top: number; right: number; bottom: number }[] | undefined;
