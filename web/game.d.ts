// What emscripten's game.js defines, as far as the page uses it.

interface Files {
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
  readdir(path: string): string[];
  mkdirTree(path: string): void;
  stat(path: string): { ino: number; size: number; mtime: Date; mode: number };
  isDir(mode: number): boolean;
}

interface Game {
  FS: Files;
  callMain(args: string[]): void;
  page: import("./page.js").Page;

  // These are in src/backend/browser/.
  _vni_page_action(platform: number, action: number, level: number): void;
  _vni_page_finger(platform: number, x: number, y: number, down: number): void;
  _vni_page_pause(platform: number): void;
  _vni_page_rewind(platform: number, down: number): void;
  _vni_page_visible(platform: number, visible: number): void;
  _vni_page_drop(platform: number): void;
  _vni_page_type(platform: number): void;
  _vni_page_unseen_frame(platform: number): void;
  _vni_page_merge(platform: number): number;
  // This is in src/app/failure/.
  _vni_page_crash(): void;
}

declare function createGame(options: {
  wasmBinary: BufferSource;
  thisProgram: string;
  print(line: string): void;
  printErr(line: string): void;
  onExit(status: number): void;
  onAbort(cause: unknown): void;
}): Promise<Game>;
