/** What wasm-bindgen makes of crates/web. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  answer(request: string): string;
};
