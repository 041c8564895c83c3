// The modules that one effect needs, which src/page/ lists in templates/parts.js.in.
import { Backend, Feature, View } from './types.js';

export const BACKENDS: Record<string, Backend>;
export const FEATURES: ((signal: AbortSignal, view: View) => Feature)[];
