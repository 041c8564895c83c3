// The host on Node.js.
import * as files from './files.js';
import * as http from './http.js';
import * as images from './images.js';
import * as photos from './photos.js';
import { processHost } from './process.js';
import * as programs from './programs.js';

/** @satisfies {import('../compiler/host.js').Host} */
export const nodeHost = { ...files, ...http, ...images, ...photos, ...processHost, ...programs };
