// The rail's physics, on a clock that the test turns.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMotion } from '../../../web/gallery/motion.js';

const STEP = 300;

/** Twenty cards, evenly spaced. */
function start(t, { isCalm = false } = {}) {
  let time = 1000;
  let isWanted = false;
  t.mock.method(performance, 'now', () => time);
  const limit = (index) => Math.min(Math.max(index, 0), 19);
  const rail = {
    limit,
    center: (index) => index * STEP,
    nearest: (distance) => limit(Math.round(distance / STEP)),
  };
  const motion = createMotion(rail, () => isCalm, () => isWanted = true);

  /** Gives frames for as long as they are wanted, up to `seconds`; returns the positions. */
  function run(hertz, seconds = 10) {
    const positions = [];
    while (isWanted && positions.length < hertz * seconds) {
      isWanted = false;
      motion.advance(time += 1000 / hertz);
      positions.push(motion.position());
    }
    return positions;
  }
  return { motion, run };
}

test('a fling takes the same path at 30, 60 and 240 Hz', (t) => {
  const paths = [30, 60, 240].map((hertz) => {
    const { motion, run } = start(t);
    motion.pull(100);
    motion.release(3000);
    return [run(hertz, 0.2).at(-1), run(hertz, 0.3).at(-1), run(hertz).at(-1)];
  });
  assert.equal(paths[0][2], 3 * STEP);
  for (const path of paths) path.forEach((at, i) => assert.ok(Math.abs(at - paths[0][i]) < 1e-6));
});

test('a fling never swings past its card, and stops asking for frames', (t) => {
  const { motion, run } = start(t);
  motion.goTo(18);
  run(60);
  motion.pull(50);
  motion.release(9000);
  const positions = run(60);
  assert.equal(Math.max(...positions), 19 * STEP);
  assert.ok(positions.length < 120);
});

test('a short flick moves on by one card, and a slow drag falls back', (t) => {
  const { motion, run } = start(t);
  motion.pull(20);
  motion.release(300);
  assert.equal(run(60).at(-1), STEP);
  motion.pull(100);
  motion.release(0);
  assert.equal(run(60).at(-1), STEP);
});

test('an end resists, then springs back', (t) => {
  const { motion, run } = start(t);
  for (let i = 0; i < 50; i++) motion.pull(-10);
  assert.ok(motion.position() < -50 && motion.position() > -200);
  motion.release(-500);
  assert.equal(run(60).at(-1), 0);
});

test('reduced motion drops the inertia', (t) => {
  const { motion, run } = start(t, { isCalm: true });
  motion.pull(200);
  motion.release(5000);
  assert.deepEqual(run(60), [STEP]);
});
