// The frame graph as a page gets it, and what its executors take. src/frame/graph.h says what each
// field means.

/** A number; a lane of a value; or an operation's name and operands. */
export type Formula = number | { name: string; lane: number } | [string, ...Formula[]];

/** Both stages leave `is_legible` and `is_keyed` undeclared, and GLSL's have no #version line. */
export interface Shaders {
  /** Where each value starts in the uniform block, and the block's length, in floats. */
  uniforms: Record<string, number>;
  floats: number;
  vertex: string;
  fragment: string;
}

export interface Read {
  /** One of the two is set. */
  target?: number;
  image?: number;
  filter: 'mipmap' | 'linear' | 'nearest';
  wrap: 'repeat' | 'clamp' | 'mirror';
}

export interface Pass {
  target: number;
  /** How many times it draws in each step. A pass without this takes no steps. */
  turns?: number;
  isCached?: boolean;
  condition?: Formula;
  /** It draws the tiles that its last read marks. A cell is this share of its target each way. */
  tileCell?: Formula[];
  reads: Read[];
  /** Each language is there only when its back end is. */
  glsl: Shaders;
  wgsl: Shaders;
}

export type Format = 'bytes' | 'halves' | 'floats';

export interface Target {
  format: Format;
  width: Formula;
  height: Formula;
}

export interface Graph {
  /** Pointer inputs count from the bottom left, not the top left. */
  isFromBottom: boolean;
  /** The names of the inputs that it reads. */
  inputs: string[];
  /** Its clock takes whole steps, 60 to a second. */
  hasState?: boolean;
  images: { name: string; isBottomUp: boolean }[];
  variables: Record<string, Formula[]>;
  targets: Target[];
  passes: Pass[];
  frameRate?: Formula;
}

/** Inputs by their usual names (`resolution`, `time`, `iMouse`...), and parameters by theirs. */
export type Values = Record<string, ArrayLike<number>>;

/** Pixels with rows from the top. Bytes, unless they are `floats`. */
export interface Picture {
  /** An ImageBitmap must already be flipped if its image `isBottomUp`. */
  source?: ImageBitmap | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | OffscreenCanvas;
  /** Shaders see its colours multiplied by alpha. */
  isPremultiplied?: boolean;
  /** In place of a source: one channel, with row 0 at v = 0. It is held as 16-bit floats. */
  floats?: Float32Array;
  width: number;
  height: number;
}

export interface Frame {
  values: Values;
  /** One for each of the graph's images. It is uploaded when it is another object than before. */
  pictures: Picture[];
  /** From 1 up: how many times wider the governor wants each pixel of the canvas. */
  coarseness: number;
  /** Nothing may be approximated. */
  isExact: boolean;
  /** The luminance that `legible` holds the picture under; negative for over. */
  limit: number;
  /** With `isKeyed`: a colour to take out of the picture, and how far, from 0 to 1. */
  key?: number[];
  /** With state: take at most this many steps towards the time, which is `values.time`. */
  mostSteps: number;
}

export interface Drawn {
  /** Frames to a second of the clock that suffice, or 0 for all. */
  frameRate: number;
  /** With state: the time of the step that was reached. It falls short when `mostSteps` does. */
  time: number;
}

export interface Options {
  /** Compiles in the stage that keeps the picture legible. */
  isLegible: boolean;
  /** Compiles in the stage that takes out a frame's `key`. */
  isKeyed?: boolean;
  colorSpace?: PredefinedColorSpace;
  /** The GPU is gone, and may come back. */
  onLost: () => void;
  /** The back end cannot go on. */
  onFail: (cause: unknown) => void;
}

/**
 * Resolves to the function that sizes the canvas and draws a frame into it. Aborting the signal
 * frees all that it holds. Devices and contexts are shared across the page.
 */
export type Executor = (
  signal: AbortSignal,
  canvas: HTMLCanvasElement,
  graph: Graph,
  options: Options,
) => Promise<(frame: Frame) => Drawn>;

/** A texture, which passes may also draw into. Row 0 is at v = 0. */
export interface Surface {
  width: number;
  height: number;
  /** By the executor's count of draws; 0 while it holds nothing drawn. */
  drawnAt: number;
  free: () => void;
}

/** Draws a pass into a surface, or into the canvas. Without tiles, it replaces all that is there. */
export type Pipeline = (
  block: Float32Array<ArrayBuffer>,
  sources: any[],
  target: any,
  tileCount: number,
) => void;

/** What WebGL 2 and WebGPU both offer to one canvas. */
export interface Backend {
  language: 'glsl' | 'wgsl';
  compile: (pass: Pass, format?: Format) => Promise<Pipeline>;
  /** Sizes the canvas, and shows what `draw` draws. */
  frame: (width: number, height: number, draw: () => void) => void;
  /** Sends what was drawn so far, after which a pipeline may be given another block. */
  flush?: () => void;
  /** Only for a graph that has textures. */
  textures?: Textures;
}

export interface Textures {
  canDrawFloats: boolean;
  largestSide: number;
  /** Zeroed. Throws if the GPU cannot draw into it. */
  create: (format: Format | 'distances', width: number, height: number, hasMipmaps: boolean) => Surface;
  upload: (surface: any, picture: Picture, flips: boolean) => void;
  /** Copies the texels that both have. */
  copy: (from: any, to: any) => void;
}

export interface Surfaces {
  byKey: Map<string, Surface>;
  /** Another key gives another surface of the target's shape. */
  target: (index: number, values: Values, key?: string) => Surface;
  read: (read: Read, values: Values) => Surface;
  /** Notes that it has just been drawn. */
  touch: (surface: Surface) => void;
  upload: (pictures: Picture[]) => void;
  onResize?: (old: Surface, surface: Surface, key: string) => void;
}

/** Says whether it drew. */
export type DrawPass = (values: Values, spare?: Surface) => boolean;

export interface State {
  /** Chooses the step that the frame will show, and returns its time. */
  reach: (frame: Frame) => number;
  takeSteps: (valuesAt: (time: number) => Values) => void;
}

/** The exports of one back end's parts, and of those for textures and state if the graph has any. */
export interface Parts {
  open: (
    signal: AbortSignal,
    canvas: HTMLCanvasElement,
    options: Options,
    openTextures?: any,
  ) => Promise<Backend>;
  openTextures?: unknown;
  keepSurfaces?: (signal: AbortSignal, textures: Textures, graph: Graph) => Surfaces;
  keepState?: (backend: Backend, graph: Graph, surfaces: Surfaces, draws: DrawPass[]) => State;
}
