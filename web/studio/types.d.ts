// What the server tells the studio; see src/serve/studio.h.

export type Theme = 'light' | 'dark';

/** What `scrim serve` was started with. */
export interface Project {
  source: string;
  name: string;
  settings: string[];
  exact: boolean;
}

/** A value in each theme, as `--set` spells it. */
export type Values = Record<Theme, string>;

export interface Parameter extends Values {
  name: string;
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

export interface Draft {
  revision: string;
  error?: Fault;
  name?: string;
  parameters: Parameter[];
}

export interface Tuned {
  name: string;
  summary: string;
  saving: number;
}

export interface Contrast {
  ratio: number;
  time: number;
}

export interface Background extends HTMLElement {
  currentTime: number;
}
