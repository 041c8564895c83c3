// What the modules of a background hand to each other.
import type { Drawn, Executor, Frame, Graph, Options } from './gpu/types.js';

/** An effect, as src/page/script.c describes it. */
export interface Effect {
  tag: string;
  graph: Graph;
  parameters: Parameter[];
  /** For each preset, the defaults of the parameters that it sets. */
  presets: Record<string, Record<string, Defaults>>;
  /** One for each of the graph's images. */
  images: Image[];
  /** The picture changes with time. */
  moves: boolean;
  /** Nothing behind it can show. */
  isOpaque: boolean;
  /** It flashes, or may (WCAG 2.3.1). */
  startsPaused: boolean;
}

export interface Defaults {
  light: number[];
  dark: number[];
}

export interface Parameter extends Defaults {
  name: string;
  type: 'color' | 'bool' | 'float' | 'int' | 'uint';
  range?: [number, number];
  /** The attribute of this name means something else. */
  isReserved?: boolean;
}

export interface Image {
  name: string;
  /** Beside the stylesheet. The page gives the images that have none: `picture` and `shape`. */
  file?: string;
  isReserved?: boolean;
}

/** The parts of the runtime that an effect needs. */
export interface Parts {
  /** In the order in which they are tried. */
  backends: Record<string, Executor>;
  features: StartFeature[];
}

/** A canvas, and the back end that draws into it. */
export interface Surface {
  backend: string;
  canvas: HTMLCanvasElement;
  /** Nothing, if the back end failed. */
  draw: (frame: Frame) => Drawn | undefined;
}

/** The state of one element, which outlasts a move in the document. */
export interface View {
  effect: Effect;
  parts: Parts;
  host: HTMLElement;
  /** The box under the content that shows the still, and holds the canvas. */
  backdrop: HTMLElement;
  /** An empty element whose style resolves values, and tells when the host's has changed. */
  probe: HTMLElement;
  button: HTMLElement;
  /** What the next draw is given. */
  frame: Frame;
  /** What the back end is compiled with. A change starts it again. */
  options: Omit<Options, 'onLost' | 'onFail'>;
  /** In seconds. */
  time: number;
  /** The second that the `time` attribute last asked for. */
  soughtTime?: number;
  surface?: Surface;
  /** No back end can draw. */
  hasFailed?: boolean;
  /** The picture on the canvas is out of date. */
  isStale?: boolean;
  /** The page gives colours or a picture that the poster does not have. */
  isPosterWrong?: boolean;
  /** Who set `paused`, unless the page did. */
  pausedBy?: 'visitor' | 'flashes' | 'reduced motion';
  /** The stylesheet's still was on screen before the script ran. */
  wasPainted: boolean;
  hasJoined?: boolean;
  /** Reads attributes and styles again, and acts on what changed. */
  refresh: () => void;
  /** Asks for frames, if the view is stale or a feature is busy. */
  wake: () => void;
}

/** What only some effects need. */
export interface Feature {
  /** Size, attributes or styles may have changed. */
  restyle?: (state: { isVisible?: boolean; isPaused: boolean }) => void;
  /** A frame is about to be drawn, this many milliseconds of animation after the last. */
  advance?: (elapsed: number) => void;
  /** A frame was drawn. */
  review?: (drawn: Drawn) => void;
  /** The canvas has taken the still's place, or left it. */
  show?: (isShown: boolean) => void;
  /** An input is moving, so that every frame counts. */
  isBusy?: boolean;
  /** The picture moves, whatever the shader does, so it needs its button. */
  isPausable?: boolean;
  /** Nothing can be drawn yet. */
  isWaiting?: boolean;
  /** Frames lag behind the clock, which waits for them. */
  isBehind?: boolean;
  /** The governor's level that frames should not be better than. */
  level?: number;
  /** Why nothing can be drawn at all. */
  fault?: unknown;
}

export type StartFeature = (signal: AbortSignal, view: View) => Feature;

/** An element, as the frame loop knows it. */
export interface Client {
  /** Returns whether the governor has a say in its frames. */
  tick: (now: number, isHeld: boolean) => boolean;
  /** The governor's level has changed. */
  refresh: () => void;
}

/** Shared between scripts. A change to this, or to Client, needs a new key in loop.js. */
export interface Loop {
  governor: { level: number; resume: () => void };
  join: (signal: AbortSignal, client: Client) => void;
  setTicking: (client: Client, isTicking: boolean) => void;
}
