// What scrim tells the studio; see src/serve/studio.h.

export type Theme = 'light' | 'dark';

/** What `scrim serve` was started with. */
export interface Project {
  source: string;
  name: string;
  settings: string[];
  includeFolders: string[];
  exact: boolean;
}

/** A value in each theme, as `--set` spells it. */
export type Values = Record<Theme, string>;

export interface Setting extends Values {
  name: string;
}

export interface Preset {
  name: string;
  parameters: Setting[];
}

export interface Parameter extends Setting {
  type: 'color' | 'float' | 'int' | 'uint' | 'bool';
  lanes: number;
  range?: [number, number];
}

/** A parameter whose values the user has changed from these defaults. */
export interface Change extends Values {
  parameter: Parameter;
}

/** `line` is 0, and the texts are empty, where unknown. */
export interface Fault {
  file: string;
  line: number;
  text: string;
  excerpt: string;
}

export type Role = 'picture' | 'shape';

export interface Draft {
  project: Project;
  revision: string;
  error?: Fault;
  name?: string;
  parameters: Parameter[];
  presets: Preset[];
  /** What the element takes from the page, each with the file of any stand-in. */
  children: Partial<Record<Role, { file?: string }>>;
}

export interface Tuned {
  name: string;
  summary: string;
  saving: number;
}

export interface Contrast {
  flashes: boolean;
  ratio: number;
  time: number;
}

export interface Sample {
  lines: string[];
  theme: Theme;
  color: string;
  hasUsualColor: boolean;
  isLegible: boolean;
}

/** The way to scrim, which runs as a server or in workers. */
export interface Connection {
  request: (path: string) => Promise<Response>;
  /** Where an element can load a file from. */
  addressOf: (file: string) => Promise<string>;
  /** Resolves when the draft may have changed. */
  nextChange: (isAnswering: boolean) => Promise<unknown>;
  /** What to tell the user when scrim does not answer. */
  silence: string;
}

export interface Background extends HTMLElement {
  currentTime: number;
}

/** The addresses of the images that the element is given, and whether the headline is its shape. */
export interface Children extends Partial<Record<Role, string>> {
  drawsWords: boolean;
}
