// The visitor's date and time of day.
/** @import { StartFeature } from '../types.js' */

/** @type {StartFeature} */
export default (_signal, { frame }) => ({
  advance() {
    const date = new Date();
    const minutes = date.getHours() * 60 + date.getMinutes();
    const seconds = minutes * 60 + date.getSeconds() + date.getMilliseconds() / 1000;
    frame.values.iDate = [date.getFullYear(), date.getMonth(), date.getDate(), seconds];
  },
});
