// A shader's parameters are known only once it is built, so its element takes any attribute.
// @ts-ignore: React need not be installed.
import 'react';

// @ts-ignore: as above.
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      [tag: `scrim-${string}`]: Record<string, any>;
    }
  }
}
