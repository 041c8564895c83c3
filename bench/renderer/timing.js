// Timing whole processes against llvmpipe.
import { run } from '../../tests/support/scrim.js';

const MOST_PROCESSOR_SECONDS = 20;

/** A command's result, with the seconds that it took on the clock and on all cores together. */
export async function timed(command, variables) {
  const script = `TIMEFORMAT="%R %U %S"; ulimit -c 0 -t ${MOST_PROCESSOR_SECONDS}; time "$@"`;
  const env = { ...process.env, LC_ALL: 'C', ...variables };
  const result = await run('bash', ['-c', script, '', ...command.map(String)], { env });
  const [clock, user, system] = result.stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { ...result, clock, processor: user + system };
}

export const gainOver = (peer, own) =>
  ({ clock: peer.clock / own.clock, processor: peer.processor / own.processor });

function summarise(gains) {
  const columns = (key) => {
    const mean = Math.exp(gains.reduce((sum, gain) => sum + Math.log(gain[key]), 0) / gains.length);
    const least = gains.reduce((a, b) => a[key] < b[key] ? a : b);
    return { [key]: +mean.toFixed(2), [`least ${key}`]: `${least[key].toFixed(2)} ${least.name}` };
  };
  return { shaders: gains.length, ...columns('clock'), ...columns('processor') };
}

/** One row for each named list of gains. */
export function printGains(rows) {
  console.log('Times faster than llvmpipe, as geometric means');
  console.table(Object.fromEntries(Object.entries(rows)
    .filter(([, gains]) => gains.length)
    .map(([name, gains]) => [name, summarise(gains)])));
}
