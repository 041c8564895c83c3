// Types for the shaders that scrim/vite builds: add "scrim/client" to `types` in tsconfig.json.
/// <reference path="./jsx.d.ts" />

declare module '*.frag' {}
declare module '*.glsl' {}
declare module '*.wgsl' {}
