declare module '*?thread' {
  const source: string;
  export default source;
}
