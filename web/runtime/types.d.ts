// What the modules of a background hand to each other.

/** The state of one element, which outlasts a move in the document. */
export interface View {
  host: HTMLElement;
  /** The box under the content that holds the canvas. */
  backdrop: HTMLElement;
  button: HTMLElement;
  /** The uniforms of every pass: size, cell, time, dark, pixel ratio, legible, then the rest. */
  block: Float32Array<ArrayBuffer>;
  /** In seconds. */
  time: number;
  /** How far the governor has stepped down; see levels.js. */
  level: number;
  /** How far the page has strayed from what was measured; see levels.js. */
  variation: number;
  /** Counts changes of size, theme and parameters. */
  revision: number;
  /** Reads attributes and styles again, and acts on what changed. */
  refresh: () => void;
  /** Draws the block on a grid of this many columns and rows, once a back end is ready. */
  paint?: (columns: number, rows: number) => void;
  /** Aborting this starts the back end again. */
  gpu?: AbortController;
  /** The picture on the canvas is out of date. */
  isStale?: boolean;
  /** The visitor pressed Play, which overrides reduced motion. */
  isInvited?: boolean;
  /** The rule that frames follow. Without one, every pixel is shaded. */
  rule?: Rule;
  /** An input is moving, so that every frame counts. */
  isBusy?: boolean;
  /** One for each texture. */
  images?: () => Promise<ImageBitmap[]>;
}

/** What only some effects need. */
export interface Feature {
  /** Attributes or styles may have changed. */
  restyle?: () => void;
  /** A frame is about to be drawn, this many milliseconds of animation after the last. */
  advance?: (elapsed: number) => void;
}

/** Resolves to the function that draws the block into the canvas. */
export type Backend = (
  signal: AbortSignal,
  canvas: HTMLCanvasElement,
  view: View,
  onLost: () => void,
  onFail: (cause: unknown) => void,
) => Promise<(width: number, height: number) => void>;

/** See src/measure/tune/plan.h. */
export interface Rule {
  side: number;
  reach: number;
  /** Pixels of the picture for each pixel of the canvas. */
  cell: number;
  /** Only in a plan with passes. */
  step: number;
  tolerance: number;
}

export interface Parameter {
  name: string;
  offset: number;
  light: number[];
  dark: number[];
  /** The attribute of this name means something else. */
  isReserved?: boolean;
  /** Rules of this reach hold for its values from `low` to `high`. */
  reach?: number;
  low?: number;
  high?: number;
}

export interface Texture {
  name: string;
  filter: 'mipmap' | 'linear' | 'nearest';
  wrap: 'repeat' | 'clamp' | 'mirror';
  isBottomUp: boolean;
  /** The image file, in base 64. */
  file: string;
}
