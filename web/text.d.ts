// The bundler imports these kinds of file as text.
declare module '*.css' { const text: string; export default text; }
declare module '*.frag' { const text: string; export default text; }
declare module '*.vert' { const text: string; export default text; }
declare module '*.wgsl' { const text: string; export default text; }
