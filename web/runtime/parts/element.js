// The part that every script has.
export { define as default } from '../element.js';
