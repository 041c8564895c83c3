// The studio as `scrim serve` runs it: the source is a file, and scrim is the server.
import { startStudio } from './studio.js';

const POLL_MS = 50;
const IDLE_POLL_MS = 1000;

startStudio({
  request: (path) => fetch(path),
  addressOf: async (file) => file,
  nextChange: (isAnswering) => new Promise((resolve) =>
    setTimeout(resolve, isAnswering && !document.hidden ? POLL_MS : IDLE_POLL_MS)),
  silence: 'The server has stopped. Run scrim serve again.',
});
