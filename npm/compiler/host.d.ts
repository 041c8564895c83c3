// What the compiler asks of the system: src/host/host.h, in JavaScript's terms.
//
// A method fails by throwing, with a `code` such as 'ENOENT' where one fits; one that is left out
// fails. Paths have / between folders. Bytes are Uint8Arrays, and never Node's Buffers.
//
// Only a host with threads may answer with a promise. On any other, a promise leaves the command
// waiting for ever while its server goes on answering, which suits `awaitInterruption`.
type Later<T> = T | Promise<T>;

export interface Status {
  kind: 'file' | 'folder' | 'special';
  size: number;
  /** In whole microseconds since 1970. */
  modified?: number;
  changed?: number;
  /** Whole numbers, which may be JSON.rawJSON. */
  device?: unknown;
  inode?: unknown;
}

export interface Size {
  width: number;
  height: number;
}

export interface PhotoHeader extends Size {
  isAnimated: boolean;
  memory: number;
  exif?: Uint8Array;
  xmp?: Uint8Array;
  iptc?: Uint8Array;
}

/** 8-bit sRGB with straight alpha, rows from the top. */
export interface Image extends Size {
  rgba: Uint8Array;
}

export interface Encoding {
  format: 'png' | 'jpeg' | 'webp' | 'avif';
  /** 0 is lossless. */
  quality: number;
  /** 0 is the encoder's default. */
  effort: number;
  hasAlpha: boolean;
}

export type Handler = (request: {
  method: string;
  /** Decoded, without the query. */
  path: string;
  host?: string;
  query: [string, string][];
}) => Promise<{ status: number; headers: Record<string, string>; body: Uint8Array; file?: string }>;

export interface Host {
  compile(url: URL): Promise<WebAssembly.Module>;
  /** Seconds of this thread's work, or else of the clock. */
  secondsUsed(): number;

  /** Nothing for a file that is missing. */
  status(path: string): Status | undefined;
  read(path: string, offset: number, limit: number): Later<Uint8Array>;
  list?(folder: string): string[];
  absolutePath(path: string): string;
  realPath?(path: string): string;

  /** To add to its end. Files 1 and 2 are standard output and standard error. */
  open?(path: string): Later<number>;
  write(file: number, bytes: Uint8Array): Later<void>;
  close?(file: number): void;
  makeTemporary?(folder: string): string;
  makeFolders?(path: string): void;
  remove?(path: string): void;
  rename?(moves: [from: string, to: string][]): void;

  /** A host that has this has threads. */
  countCores?(): number;

  decodeImage?(path: string, maxSide: number): Later<Image>;
  encodeImage?(image: Image, encoding: Encoding): Later<Uint8Array>;
  inspectPhoto?(path: string): Later<PhotoHeader>;
  convertPhoto?(path: string, sizes: Size[]): Later<Uint8Array[]>;

  startProgram?(words: string[]): Later<number>;
  feedProgram?(id: number, bytes: Uint8Array): Later<void>;
  finishProgram?(id: number): Later<{ hasSucceeded: boolean; errors: string }>;

  /** Gives the port that it took. */
  listen?(port: number, handler: Handler): Later<number>;
  stopListening?(port: number): Later<void>;

  environment?(name: string): string | undefined;
  hasTerminal?(): boolean;
  catchInterruption?(): void;
  awaitInterruption?(): Promise<void>;
}
